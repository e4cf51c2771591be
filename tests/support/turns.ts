import type { Client } from "./client.ts";
import { type Step, script } from "./mock.ts";

/** The steps, and then the last one's result as the reply. */
export function reporting(...steps: Step[]): string {
  return script(...steps, { say: "$LAST" });
}

/** The result of the last step, taken in a job. */
export async function inJob(client: Client, ...steps: Step[]): Promise<string> {
  const { id } = await client.giveCard("Try it", reporting(...steps), { agent: "mock" });
  return (await client.waitForJob(id, "succeeded")).answer ?? "";
}

/** The result of the last step, taken in a new chat. */
export async function inChat(client: Client, ...steps: Step[]): Promise<string> {
  return replyTo(client, await client.openChat(), reporting(...steps));
}

export async function replyTo(client: Client, chatId: string, text: string): Promise<string> {
  const { messages = [] } = await client.converse(chatId, text);
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const reply = turn.findLast(({ role }) => role === "assistant");
  if (!reply) throw new Error(`The agent did not reply: ${turn.at(-1)?.text}`);
  return reply.text;
}

export async function agentEnvironment(client: Client): Promise<Record<string, string>> {
  return JSON.parse(await inJob(client, { list: "environment" }));
}
