import { join } from "node:path";
import { busConfig } from "./desktop/session.ts";
import type { Child } from "./processes.ts";
import { requireProgram } from "./programs.ts";
import type { Sandbox } from "./sandbox.ts";
import { waitFor } from "./wait.ts";

/** Names a session bus that is not there, so that Nudge does not fall back on the developer's own. */
export function withoutKeyring(sandbox: Sandbox): void {
  sandbox.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${join(sandbox.root, "no-bus")}`;
}

/** An unlocked GNOME Keyring on a session bus of the sandbox's own. */
export class Keyring {
  private readonly sandbox: Sandbox;
  private readonly daemons: Child[] = [];

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  async start(): Promise<this> {
    const { env } = this.sandbox;
    env.XDG_RUNTIME_DIR = this.sandbox.folder("run");
    const config = this.sandbox.write("run/bus.conf", busConfig(join(env.XDG_RUNTIME_DIR, "bus")));
    const bus = this.run("dbus-daemon", "--config-file", config, "--print-address", "--nofork");
    this.daemons.push(bus);
    env.DBUS_SESSION_BUS_ADDRESS = await bus.firstLine();
    const keyring = this.run("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets");
    this.daemons.unshift(keyring);
    keyring.process.stdin.end("dummy password");
    await waitFor("the keyring", async () => (await this.search()).code === 0);
    return this;
  }

  /** What is stored for the agent "mock", as secret-tool prints it. */
  search(): Child["exited"] {
    return this.run("secret-tool", "search", "--all", "username", "API key for mock").exited;
  }

  async stop(): Promise<void> {
    for (const daemon of this.daemons) await daemon.stop();
  }

  private run(program: string, ...args: string[]): Child {
    return this.sandbox.start(requireProgram(program), args);
  }
}
