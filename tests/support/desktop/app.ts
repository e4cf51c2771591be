import { Client } from "../client.ts";
import type { Child } from "../processes.ts";
import { builtBinary } from "../programs.ts";
import type { Sandbox } from "../sandbox.ts";
import { waitFor } from "../wait.ts";

/** The tray app in a sandbox, and the owner's client for it. */
export class TrayApp extends Client {
  private readonly sandbox: Sandbox;
  private readonly runs: Child[] = [];

  constructor(sandbox: Sandbox) {
    super();
    this.sandbox = sandbox;
  }

  launch(...args: string[]): Child {
    const run = this.sandbox.start(builtBinary("nudge-desktop"), args);
    this.runs.push(run);
    return run;
  }

  /** Launches the app and pairs with it. */
  async start(...args: string[]): Promise<Child> {
    const run = this.launch(...args);
    await this.connect();
    return run;
  }

  async connect(): Promise<void> {
    const { stdout } = await waitFor(
      "the app to answer",
      () => this.sandbox.cli("call", "create_pairing"),
      ({ code }) => code === 0,
    );
    await this.pair(JSON.parse(stdout).url);
  }

  async stop(): Promise<void> {
    for (const run of this.runs) await run.stop();
  }

  /** The commands in the sandbox that match. */
  running(pattern: RegExp): string[] {
    return this.sandbox
      .processes()
      .map(({ command }) => command)
      .filter((command) => pattern.test(command));
  }
}
