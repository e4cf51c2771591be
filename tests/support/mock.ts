import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { JournalEntry, Step } from "./mock/types.ts";
import type { Sandbox } from "./sandbox.ts";
import { waitFor } from "./wait.ts";

export type { Step };

/** The marker that makes the mock take these steps. Put it anywhere in a card or a message. */
export function script(...steps: Step[]): string {
  return `MOCK64:${Buffer.from(JSON.stringify(steps)).toString("base64url")}`;
}

export interface MockOptions {
  name?: string;
  /** Start-up behaviour; see mock/options.mjs. */
  flags?: string[];
  /** More keys for its table in config.toml. */
  settings?: Record<string, string | boolean>;
  /** Its own folder, from the sandbox's root. */
  state?: string;
}

/** A test's handle on one scripted agent. They talk through files in a folder that the agent may write. */
export class Mock {
  readonly command: string[];
  private readonly sandbox: Sandbox;
  private readonly id: string;
  private readonly name: string;
  private readonly state: string;
  private readonly settings: MockOptions["settings"];
  private readonly scripts: Record<string, Step[]> = {};

  constructor(
    sandbox: Sandbox,
    id = "mock",
    { name = "Mock", flags = [], settings = {}, state = `agent-${id}` }: MockOptions = {},
  ) {
    this.sandbox = sandbox;
    this.id = id;
    this.name = name;
    this.state = sandbox.folder(state);
    this.settings = settings;
    const program = join(import.meta.dirname, "mock-agent.mjs");
    const signedOut = ["--signed-out-while", join(this.state, "signed-out")];
    this.command = [process.execPath, program, "--state", this.state, ...signedOut, ...flags];
  }

  /** Adds the agent to config.toml. */
  install(): this {
    const fields = Object.entries({ name: this.name, command: this.command, writable: [this.state], ...this.settings });
    const lines = [`[agents.${this.id}]`, ...fields.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)];
    appendFileSync(join(this.sandbox.folder("nudge"), "config.toml"), `${lines.join("\n")}\n`, { mode: 0o600 });
    return this;
  }

  /** Writes a program that starts the agent, as an installer would. The name is from the sandbox's root. */
  installProgram(name: string, shebang = "#!/bin/sh"): string {
    const path = this.sandbox.write(
      name,
      `${shebang}\nexec ${this.command.map((word) => `'${word}'`).join(" ")} "$@"\n`,
    );
    chmodSync(path, 0o700);
    return path;
  }

  /** Scripts every turn whose prompt contains `text`, with no marker to be seen in the card or the chat. */
  when(text: string, ...steps: Step[]): void {
    this.scripts[text] = steps;
    writeFileSync(join(this.state, "scripts.json"), JSON.stringify(this.scripts));
  }

  /** Lets `{ wait: gate }` steps go on, and turns off steps marked `unless: gate`. */
  open(gate: string): void {
    writeFileSync(join(this.state, `gate-${gate}`), "");
  }

  signOut(): void {
    writeFileSync(join(this.state, "signed-out"), "");
  }

  signIn(): void {
    rmSync(join(this.state, "signed-out"));
  }

  /** What the agent's processes were asked, and the gates they came to, oldest first. */
  journal(event?: string): JournalEntry[] {
    const path = join(this.state, "journal.jsonl");
    const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line): JournalEntry => JSON.parse(line)).filter((entry) => !event || entry.event === event);
  }

  /** Resolves when a turn has come to a `wait` step for the given time, with that turn's process and token. */
  reached(gate: string, times = 1): Promise<JournalEntry> {
    return waitFor(`the mock to reach "${gate}"`, () => this.journal(`wait:${gate}`)[times - 1]);
  }
}
