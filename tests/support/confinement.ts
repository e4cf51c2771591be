import { existsSync, symlinkSync } from "node:fs";
import { release } from "node:os";
import { join } from "node:path";
import type { Entry, FolderAccess } from "../../ui/src/api/types.ts";
import { test as base } from "./file-server.ts";
import { script } from "./mock.ts";
import type { Nudge } from "./nudge.ts";
import type { Child } from "./processes.ts";
import { requireProgram } from "./programs.ts";
import type { Sandbox } from "./sandbox.ts";
import { wholeTranscript } from "./transcript.ts";

export const ON_LINUX = process.platform === "linux";
const HAS_LANDLOCK = release().localeCompare("7.1", "en", { numeric: true }) >= 0;
const MECHANISMS = ON_LINUX ? ["bubblewrap", "Landlock"] : ["Seatbelt"];

/** Starts a server of the user's, outside any confinement, for the length of the test. */
export type StartService = (program: string, args: string[]) => Child;

export const test = base.extend<{ mechanism: string; startService: StartService }>({
  mechanism: [MECHANISMS[0], { option: true }],

  sandbox: async ({ sandbox, mechanism }, use) => {
    if (mechanism === "Landlock") sandbox.env.NUDGE_CONFINEMENT = "landlock";
    const runtime = sandbox.folder("run");
    Object.assign(sandbox.env, {
      XDG_RUNTIME_DIR: runtime,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/bus`,
      SSH_AUTH_SOCK: join(sandbox.folder("ssh-agent"), "socket"),
    });
    await use(sandbox);
  },

  startService: async ({ sandbox }, use) => {
    const services: Child[] = [];
    await use((program, args) => {
      const service = sandbox.start(requireProgram(program), args);
      services.push(service);
      return service;
    });
    for (const service of services.reverse()) await service.stop();
  },
});

/** Declares the tests once for each way in which this system confines agents. */
export function underEachMechanism(declare: () => void): void {
  for (const mechanism of MECHANISMS) {
    test.describe(mechanism, () => {
      test.skip(mechanism === "Landlock" && !HAS_LANDLOCK, "Landlock confines only on Linux 7.1 or newer.");
      test.use({ mechanism });
      declare();
    });
  }
}

/** Puts programs of this computer on the sandbox's PATH. */
export function provide(sandbox: Sandbox, ...programs: string[]): void {
  for (const program of programs) {
    const link = join(sandbox.bin, program);
    if (!existsSync(link)) symlinkSync(requireProgram(program), link);
  }
}

export async function setAccess(nudge: Nudge, access: FolderAccess): Promise<void> {
  await nudge.call("set_folder_access", { path: nudge.sandbox.work, access });
}

export interface Outcome {
  /** The commands that succeeded, in order. */
  worked: string[];
  /** One for each command. */
  outputs: string[];
  notices: Extract<Entry, { kind: "notice" }>[];
}

export async function runInJob(nudge: Nudge, commands: string[], agent = "mock"): Promise<Outcome> {
  const { id: jobId } = await nudge.giveCard("Run these", shellScript(commands), { agent });
  await nudge.waitForJob(jobId, "succeeded");
  return outcomeOf(commands, await wholeTranscript(nudge, { jobId }));
}

export async function runInChat(nudge: Nudge, commands: string[]): Promise<Outcome> {
  const chatId = await nudge.openChat();
  await nudge.converse(chatId, shellScript(commands));
  return outcomeOf(commands, await wholeTranscript(nudge, { chatId }));
}

function shellScript(commands: string[]): string {
  return script(...commands.map((shell) => ({ shell })), { say: "Done." });
}

async function outcomeOf(commands: string[], entries: Entry[]): Promise<Outcome> {
  const tools = entries.filter((entry) => entry.kind === "tool");
  if (tools.length !== commands.length) throw new Error(`Not every command ran: ${JSON.stringify(entries)}`);
  const outputs = tools.map(({ output }) => output);
  await test.info().attach("outputs", { body: outputs.join("\n") });
  return {
    worked: commands.filter((_, index) => tools[index].status === "done"),
    outputs,
    notices: entries.filter((entry) => entry.kind === "notice"),
  };
}
