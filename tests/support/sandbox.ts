import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Child, type Exit, killIfAlive, type ProcessInfo, processesMarked } from "./processes.ts";
import { builtBinary, requireProgram } from "./programs.ts";
import { waitFor } from "./wait.ts";

const TOOLS = ["sh", "env", "cat", "ls", "ps", "sleep", "tail", "touch", "head", "mkdir", "chmod"];

/** A computer of one test's own: scratch folders side by side, and a PATH that holds no agent. */
export class Sandbox {
  // Bubblewrap hides /tmp, which would make every refusal an accident, and macOS's own is too long for a socket.
  readonly root = realpathSync(mkdtempSync("/var/tmp/nudge-"));
  readonly home = this.folder("home");
  readonly work = this.folder("work");
  readonly bin = this.folder("bin");
  /** Nudge creates it. */
  readonly nudgeHome = join(this.root, "nudge");
  readonly env: Record<string, string> = {
    HOME: this.home,
    NUDGE_HOME: this.nudgeHome,
    TMPDIR: this.folder("tmp"),
    PATH: this.bin,
    SHELL: "/bin/sh",
    LANG: "C.UTF-8",
  };
  /** Set it to test another copy of nudge-mcp than the built one. */
  binary?: string;

  constructor(node = process.execPath) {
    symlinkSync(node, join(this.bin, "node"));
    for (const tool of TOOLS) symlinkSync(requireProgram(tool), join(this.bin, tool));
    // Nudge asks the login shell for its PATH, and the system's profile would bring the real one back.
    this.write("home/.profile", `export PATH='${this.bin}'\n`);
  }

  get nudgeMcp(): string {
    return this.binary ?? builtBinary("nudge-mcp");
  }

  /** Makes a folder. Like the paths of `write` and `read`, the name is relative to the root. */
  folder(name: string): string {
    const path = join(this.root, name);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  }

  write(name: string, content: string | Buffer): string {
    this.folder(dirname(name));
    writeFileSync(join(this.root, name), content, { mode: 0o600 });
    return join(this.root, name);
  }

  read(name: string): string {
    return readFileSync(join(this.root, name), "utf8");
  }

  /** NUDGE_HOME and every file and folder in it. */
  nudgeFiles(): string[] {
    const names = readdirSync(this.root, { recursive: true, encoding: "utf8" });
    return names.map((name) => join(this.root, name)).filter((path) => path.startsWith(this.nudgeHome));
  }

  logFiles(): string[] {
    return this.nudgeFiles().filter((path) => /\/logs\/|\.log$/.test(path));
  }

  start(program: string, args: string[] = [], env: Record<string, string> = {}): Child {
    return new Child(program, args, { cwd: this.home, env: { ...this.env, ...env } });
  }

  /** Runs nudge-mcp to its end. */
  cli(...args: string[]): Promise<Exit> {
    return this.start(this.nudgeMcp, args).exited;
  }

  processes(): ProcessInfo[] {
    return processesMarked(this.root);
  }

  /** Removes everything, and fails if a process was still there. */
  async dispose(): Promise<void> {
    try {
      await waitFor(
        "every process of the test to end",
        () => this.processes(),
        (left) => left.length === 0,
        5000,
      );
    } catch (error) {
      for (const { pid } of this.processes()) killIfAlive(pid);
      throw error;
    } finally {
      rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
