import { rmSync } from "node:fs";
import type { Job, ProblemKind } from "../../../ui/src/api/types.ts";
import { type Client, cardIdOf } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { Follower } from "../../support/follow.ts";

/** Gives a card away, and checks that the job fails with its reason, the user is told, and the card is intact. */
async function expectFailure(
  client: Client,
  problem: ProblemKind,
  reason: string | RegExp,
  description = "Details",
): Promise<Job> {
  const follower = await Follower.fromNow(client);
  const job = await client.waitForJob((await client.giveCard("Try it", description)).id, "failed");
  expect(job.problem).toBe(problem);
  expect(job.error).toMatch(reason);
  const { card } = await client.call("get_card", { cardId: cardIdOf(job) });
  expect(card).toMatchObject({ title: "Try it", description, job: { state: "failed", problem } });
  expect(await client.listOf(card.id)).toBe("In progress");
  await follower.until(() => follower.of("notification").length);
  expect(follower.of("notification")).toMatchObject([{ notification: { kind: "jobNeedsYou", cardId: card.id } }]);
  return job;
}

async function expectRetryToSucceed(client: Client, job: Job): Promise<void> {
  await client.call("retry_job", { jobId: job.id });
  expect(await client.waitForJob(job.id, "succeeded")).toMatchObject({ error: null, problem: null });
  expect(await client.listOf(cardIdOf(job))).toBe("Review");
}

test.describe("with no agent installed", () => {
  test.use({ mockAgent: false });

  test("the job says to install one, and runs once there is one", async ({ nudge, mock }) => {
    expect(await nudge.checkedAgent("claude")).toMatchObject({ readiness: "notInstalled", advice: expect.any(String) });
    const job = await expectFailure(nudge, "agentMissing", /install/i);
    mock.install();
    await nudge.call("check_agents", {});
    await expectRetryToSucceed(nudge, job);
  });
});

test("a signed-out agent's job waits, and starts by itself after signing in", async ({ nudge, mock }) => {
  mock.signOut();
  const { id } = await nudge.giveCard("Wait for me");
  const held = await nudge.waitForJob(id, (job) => job.problem);
  expect(held).toMatchObject({ state: "queued", problem: "signedOut", error: expect.stringMatching(/sign in/i) });
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "signedOut" });
  mock.signIn();
  await nudge.call("check_agents", {});
  expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({ problem: null, error: null });
});

test.describe("with no folder chosen", () => {
  test.use({ withFolder: false });

  test("the job says to choose one, and runs once it is chosen", async ({ nudge, sandbox }) => {
    const job = await expectFailure(nudge, "folderMissing", /folder/);
    await nudge.call("set_workspace", { path: sandbox.work });
    await expectRetryToSucceed(nudge, job);
  });
});

test("a folder that has vanished is named", async ({ nudge, sandbox }) => {
  rmSync(sandbox.work, { recursive: true });
  await expectFailure(nudge, "folderMissing", sandbox.work);
  expect((await nudge.call("get_computer", {})).computer.workspace).toMatchObject({ exists: false });
});

test("a crash is reported with the agent's last words, and Retry goes on", async ({ nudge, mock }) => {
  const steps = script({ say: "Starting." }, { crash: "Out of memory", unless: "mended" }, { say: "Done." });
  const job = await expectFailure(nudge, "agentFailed", /Mock.*Out of memory/s, steps);
  mock.open("mended");
  await expectRetryToSucceed(nudge, job);
});

test("an error from the agent is passed on", async ({ nudge }) => {
  await expectFailure(nudge, "agentFailed", "The model is overloaded", script({ fail: "The model is overloaded" }));
});

test("a turn that did and said nothing is not a success", async ({ nudge }) => {
  await expectFailure(nudge, "agentFailed", /Mock/, script());
});

test.describe("with an agent that never answers", () => {
  test.use({ mockAgent: { flags: ["--silent"] } });

  test("Stop works while it is starting", async ({ nudge }) => {
    const { id: jobId } = await nudge.giveCard("Hello?", "", { agent: "mock" });
    await nudge.waitForJob(jobId, "running");
    await nudge.call("cancel_job", { jobId });
    expect((await nudge.waitForJob(jobId, "cancelled", 10_000)).error).toBeNull();
  });
});
