import {
  type ChildProcessWithoutNullStreams,
  execFileSync,
  type SpawnOptionsWithoutStdio,
  spawn,
} from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { waitFor } from "./wait.ts";

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A program that a test started, with everything it has printed. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams;
  readonly exited: Promise<Exit>;
  stdout = "";
  stderr = "";

  constructor(program: string, args: string[], options: SpawnOptionsWithoutStdio) {
    this.process = spawn(program, args, options);
    for (const stream of ["stdout", "stderr"] as const) {
      this.process[stream].setEncoding("utf8").on("data", (text: string) => {
        this[stream] += text;
      });
    }
    this.exited = new Promise((resolve, reject) => {
      const finish = (code: number | null) => resolve({ code, stdout: this.stdout, stderr: this.stderr });
      this.process.on("error", reject).on("close", finish);
      // A grandchild that inherited the pipes would hold back "close" for as long as it lives.
      this.process.on("exit", (code) => setTimeout(finish, 1000, code).unref());
    });
  }

  get running(): boolean {
    return this.process.exitCode === null && this.process.signalCode === null;
  }

  /** The first line on stdout. Call it straight after starting the program. */
  async firstLine(): Promise<string> {
    const first = await Promise.race([once(createInterface(this.process.stdout), "line"), this.exited]);
    if (Array.isArray(first)) return first[0];
    throw new Error(`${this.process.spawnfile} ended with status ${first.code} before it was ready:\n${first.stderr}`);
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Exit> {
    this.process.kill(signal);
    await waitFor(`${this.process.spawnfile} to end after ${signal}`, () => !this.running);
    return this.exited;
  }
}

export interface ProcessInfo {
  pid: number;
  command: string;
}

/** The processes with `marker` in their arguments or environment, which holds even for those that lost their parent. */
export function processesMarked(marker: string): ProcessInfo[] {
  const marked = listProcesses(process.platform === "darwin" ? "-axwwE" : "axwwe")
    .filter(({ command }) => command.includes(marker))
    .map(({ pid }) => pid);
  // Listed again without the environment, which has no place in a failure message.
  return marked.length ? listProcesses("axww").filter(({ pid }) => marked.includes(pid)) : [];
}

function listProcesses(flags: string): ProcessInfo[] {
  const table = execFileSync("ps", [flags, "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 1 << 26 });
  return [...table.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid, command]) => ({ pid: Number(pid), command }));
}

export function killIfAlive(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
