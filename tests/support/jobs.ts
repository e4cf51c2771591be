import type { Job, Machine } from "../../ui/src/api/types.ts";
import { Client } from "./client.ts";
import { type Mock, script } from "./mock.ts";
import type { Child } from "./processes.ts";
import type { Sandbox } from "./sandbox.ts";
import { waitFor } from "./wait.ts";

/** A turn that waits at the gate and then ends well. */
export function gated(gate: string): string {
  return script({ wait: gate }, { say: "Done." });
}

/** The API with the rights of the turn that has come to this gate. */
export async function agentAt(client: Client, mock: Mock, gate: string): Promise<Client> {
  return new Client(client.url, (await mock.reached(gate)).token);
}

/** The text of every prompt that the agent was given, oldest first. */
export function prompts(mock: Mock): string[] {
  return mock.journal("session/prompt").map(({ params }) => params.prompt.map(textOf).join("\n"));
}

function textOf({ text = "" }: { text?: string }): string {
  return text;
}

export function conversationCount(mock: Mock): number {
  return new Set(mock.journal("session/prompt").map(({ params }) => params.sessionId)).size;
}

export async function needsYou(client: Client): Promise<string[]> {
  return (await client.call("list_needs_you", {})).jobs.map(({ id }) => id);
}

/** Writes a comment that mentions @agent, and returns the job that answers it. */
export async function askAgent(client: Client, cardId: string, question: string): Promise<Job> {
  await client.call("add_comment", { cardId, body: `@agent ${question}` });
  return (await client.call("list_jobs", { cardId })).jobs[0];
}

export interface Runner {
  run: Child;
  machineId: string;
}

export async function startRunner(sandbox: Sandbox, ...flags: string[]): Promise<Runner> {
  const run = sandbox.start(sandbox.nudgeMcp, ["runner", "--json", ...flags]);
  return { run, machineId: JSON.parse(await run.firstLine()).machineId };
}

export function waitForMachine(client: Client, id: string, until: (machine: Machine) => unknown): Promise<Machine> {
  const read = async () => (await client.call("list_machines", {})).machines.find((machine) => machine.id === id);
  return waitFor(`the machine: ${until}`, read, (machine) => machine && until(machine));
}
