import { expect } from "@playwright/test";
import type { Job } from "../../ui/src/api/types.ts";
import { type Client, cardIdOf } from "./client.ts";
import type { Sandbox } from "./sandbox.ts";

/** The main job, in steps that the mock and the lab's model both understand. */
export const MAIN_JOB = [
  { write: "greeting.txt", content: "Hello\n" },
  { mcp: "add_comment", args: { body: "The greeting is written." } },
  { say: "All done." },
];

export async function expectMainJobDone(
  client: Client,
  sandbox: Sandbox,
  jobId: string,
  milliseconds?: number,
): Promise<Job> {
  const job = await client.waitForJob(jobId, "succeeded", milliseconds);
  expect(job.answer).toContain("All done.");
  expect(sandbox.read("work/greeting.txt")).toBe("Hello\n");
  expect(await client.listOf(cardIdOf(job))).toBe("Review");
  const { comments } = await client.call("list_comments", { cardId: cardIdOf(job) });
  expect(comments).toMatchObject([{ body: "The greeting is written.", author: { agent: job.agentName } }]);
  return job;
}
