import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import type { Child } from "../processes.ts";
import { requireProgram } from "../programs.ts";
import type { Sandbox } from "../sandbox.ts";
import { waitFor } from "../wait.ts";

/** The computer's address on each adapter. The phone's is the next one. */
export const ADDRESSES = { wlan0: "192.168.77.1", eth0: "192.168.78.1" };
export type Adapter = keyof typeof ADDRESSES;

/** A network namespace. It has loopback and what `Network` plugs in, and no way to any real network. */
export class Machine {
  readonly door: Child;
  private readonly sandbox: Sandbox;
  private readonly name: string;

  /** A machine `beside` another shares its user namespace, which a cable between them needs. */
  constructor(sandbox: Sandbox, name: string, beside?: Machine) {
    this.sandbox = sandbox;
    this.name = name;
    const unshare = requireProgram("unshare");
    const [program, ...args] = beside ? [...beside.enter, unshare, "--net"] : [unshare, "--map-root-user", "--net"];
    const door = [process.execPath, join(import.meta.dirname, "door.mjs"), this.doorPath];
    this.door = sandbox.start(program, [...args, ...door]);
  }

  async start(): Promise<this> {
    await this.door.firstLine();
    this.ip("link set lo up");
    return this;
  }

  ip(command: string): string {
    const [program, ...args] = this.enter;
    return execFileSync(program, [...args, requireProgram("ip"), ...command.split(" ")], { encoding: "utf8" });
  }

  /** A connection that starts on this machine. */
  connect(host: string, port: number): Socket {
    const socket = connect(this.doorPath);
    socket.write(`${host} ${port}`.padEnd(32));
    return socket;
  }

  /** A program that runs another on this machine, as the test's own user so that a session bus accepts it. */
  wrap(program: string): string {
    const { uid, gid } = userInfo();
    const command = [...this.enter, requireProgram("unshare"), `--map-user=${uid}`, `--map-group=${gid}`, program];
    const words = command.map((word) => `'${word}'`).join(" ");
    const path = this.sandbox.write(`bin/on-${this.name}`, `#!/bin/sh\nexec ${words} "$@"\n`);
    chmodSync(path, 0o700);
    return path;
  }

  private get enter(): string[] {
    return [
      requireProgram("nsenter"),
      `--target=${this.door.process.pid}`,
      "--user",
      "--net",
      "--preserve-credentials",
    ];
  }

  private get doorPath(): string {
    return join(this.sandbox.root, `${this.name}.door`);
  }
}

/** A computer and a phone on a network of the test's own. The sandbox's nudge-mcp runs on that computer. */
export class Network {
  readonly computer: Machine;
  readonly phone: Machine;
  /** Give it to Nudge as `--port`: the test's own loopback leads there. */
  readonly port: number;
  private readonly relay: Server;

  private constructor(computer: Machine, phone: Machine, relay: Server) {
    this.computer = computer;
    this.phone = phone;
    this.relay = relay;
    this.port = (relay.address() as AddressInfo).port;
    relay.on("connection", (socket) => pipeline(socket, computer.connect("127.0.0.1", this.port), socket, () => {}));
  }

  static async start(sandbox: Sandbox): Promise<Network> {
    const computer = await new Machine(sandbox, "computer").start();
    const phone = await new Machine(sandbox, "phone", computer).start();
    sandbox.binary = computer.wrap(sandbox.nudgeMcp);
    const relay = createServer().listen(0, "127.0.0.1");
    await once(relay, "listening");
    const network = new Network(computer, phone, relay);
    await network.plugIn("wlan0");
    return network;
  }

  async plugIn(adapter: Adapter): Promise<void> {
    const address = ADDRESSES[adapter];
    this.computer.ip(`link add name ${adapter} type veth peer name ${adapter} netns ${this.phone.door.process.pid}`);
    this.computer.ip(`address add ${address}/24 dev ${adapter}`);
    this.phone.ip(`address add ${address.replace(/1$/, "2")}/24 dev ${adapter}`);
    for (const machine of [this.computer, this.phone]) {
      // An IPv6 address would settle a moment later, and Chromium drops its requests when addresses change.
      machine.ip(`link set ${adapter} addrgenmode none`);
      machine.ip(`link set ${adapter} up`);
    }
    await waitFor(`${adapter} to be up`, () => this.computer.ip(`link show ${adapter}`).includes("state UP"));
  }

  setPhoneWifi(state: "up" | "down"): void {
    this.phone.ip(`link set wlan0 ${state}`);
  }

  async stop(): Promise<void> {
    this.relay.close();
    await this.phone.door.stop();
    await this.computer.door.stop();
  }
}
