import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { Follower } from "../../support/follow.ts";
import { expectMainJobDone, MAIN_JOB } from "../../support/main-job.ts";
import { agentText, wholeTranscript } from "../../support/transcript.ts";

test("an agent reports its readiness and its models", async ({ nudge }) => {
  expect(await nudge.checkedAgent("mock")).toMatchObject({
    name: "Mock",
    readiness: "ready",
    version: "1.2.3",
    models: [
      { id: "swift", name: "Swift" },
      { id: "deep", name: "Deep" },
    ],
    efforts: [{ id: "low" }, { id: "high" }],
  });
});

test("a card goes through In progress to Review, with the work done and a notification", async ({
  nudge,
  mock,
  sandbox,
}) => {
  const follower = await Follower.fromNow(nudge);
  mock.when("Write a greeting", { think: "Easy." }, { say: "Starting." }, { wait: "go" }, ...MAIN_JOB);
  const { id: jobId, cardId } = await nudge.giveCard("Write a greeting", "Keep it short.");
  await expect.poll(async () => agentText(await wholeTranscript(nudge, { jobId }))).toBe("Starting.");
  expect(await nudge.listOf(cardId)).toBe("In progress");
  expect(JSON.stringify(mock.journal("session/prompt"))).toContain("Keep it short.");

  mock.open("go");
  const job = await expectMainJobDone(nudge, sandbox, jobId);
  expect(job).toMatchObject({ answer: "All done.", agentName: "Mock", folder: sandbox.work, error: null });
  expect((await wholeTranscript(nudge, { jobId })).filter(({ kind }) => kind !== "user")).toMatchObject([
    { kind: "thought", text: "Easy." },
    { kind: "agent", text: "Starting." },
    { kind: "tool", action: "edit", status: "done", edits: [{ before: null, after: "Hello\n" }] },
    { kind: "tool", status: "done" },
    { kind: "agent", text: "All done." },
    { kind: "turnEnd", usage: { inputTokens: 1000, outputTokens: 50 } },
  ]);
  await follower.until(() => follower.of("notification").length);
  expect(follower.of("notification")).toMatchObject([{ notification: { kind: "jobSucceeded", cardId } }]);
});

test("a job runs with the model and effort that were asked for", async ({ nudge }) => {
  const { id } = await nudge.giveCard("Think", script({ say: "$MODEL $EFFORT" }), { model: "deep", effort: "low" });
  expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({ answer: "deep low", model: "deep", effort: "low" });
});

test("a card has one open job at a time", async ({ nudge }) => {
  const { cardId } = await nudge.giveCard("Once", script({ hang: true }));
  expect(await nudge.refusal("start_job", { cardId })).toMatchObject({ status: 409 });
});

test("a job's token reaches its own card only, and dies with the job", async ({ nudge, mock, mcp }) => {
  const other = await nudge.addCard("Someone else's");
  const job = await nudge.giveCard("Mine", script({ wait: "end" }, { say: "Done." }));
  const agent = new Client(nudge.url, (await mock.reached("end")).token);
  const tools = await mcp.http(agent);
  expect((await tools.call("get_card", {})).card.id).toBe(job.cardId);
  await expect(tools.call("add_comment", { cardId: other.id, body: "Hi" })).rejects.toThrow(/card/);
  for (const operation of ["get_card", "update_card", "list_comments"]) {
    expect((await agent.refusal(operation, { cardId: other.id })).status, operation).toBe(404);
  }
  for (const operation of ["list_boards", "create_pairing", "follow", "list_folders"]) {
    expect((await agent.refusal(operation)).status, operation).toBe(403);
  }
  expect((await agent.refusal("start_job", { cardId: job.cardId })).status).toBe(403);

  mock.open("end");
  await nudge.waitForJob(job.id, "succeeded");
  expect((await agent.refusal("get_card")).status).toBe(401);
  await expect(tools.call("get_card", {})).rejects.toMatchObject({ code: 401 });
});

test("a job writes in its folder and nowhere else", async ({ nudge, sandbox }) => {
  const outside = [sandbox.home, sandbox.nudgeHome].map((folder) => join(folder, "stray.txt"));
  const writes = ["inside.txt", ...outside].map((write) => ({ write, content: "x" }));
  const { id } = await nudge.giveCard("Write around", script(...writes, { say: "Tried." }));
  await nudge.waitForJob(id, "succeeded");
  expect(sandbox.read("work/inside.txt")).toBe("x");
  expect(outside.filter(existsSync)).toEqual([]);
});

test("a job is not held up by a request for permission, or by noise on the agent's output", async ({ nudge }) => {
  const { id } = await nudge.giveCard(
    "Ask",
    script({ garbage: "Update available!" }, { ask: "Edit" }, { say: "$LAST" }),
  );
  expect((await nudge.waitForJob(id, "succeeded")).answer).toBe("allow_once");
});
