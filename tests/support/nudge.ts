import { Client } from "./client.ts";
import type { Child, Exit } from "./processes.ts";
import type { Sandbox } from "./sandbox.ts";

/** `nudge-mcp up` in a sandbox, and the owner's client for it. */
export class Nudge extends Client {
  readonly sandbox: Sandbox;
  readonly args: string[];
  /** One for each start, the current one last. */
  readonly runs: Child[] = [];
  /** As printed by the latest start. The first start's is used up by this client. */
  pairingUrl = "";

  constructor(sandbox: Sandbox, args = ["--cwd", sandbox.work]) {
    super();
    this.sandbox = sandbox;
    this.args = args;
  }

  /** Pairs the first time only, so a restart relies on the port and the token having been kept. */
  async start(): Promise<this> {
    const run = this.sandbox.start(this.sandbox.nudgeMcp, ["up", "--no-open", "--json", ...this.args]);
    this.runs.push(run);
    this.pairingUrl = JSON.parse(await run.firstLine()).pairingUrl;
    return this.token ? this : this.pair(this.pairingUrl);
  }

  async stop(signal?: NodeJS.Signals): Promise<Exit | undefined> {
    return this.runs.at(-1)?.stop(signal);
  }

  async kill(): Promise<void> {
    await this.stop("SIGKILL");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async newPairingUrl(): Promise<string> {
    return (await this.call("create_pairing", {})).url;
  }
}
