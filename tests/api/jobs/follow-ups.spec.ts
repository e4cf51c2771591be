import { expect, script, test } from "../../support/fixtures.ts";
import { Follower } from "../../support/follow.ts";
import { conversationCount, gated, needsYou, prompts } from "../../support/jobs.ts";

const QUESTION = { mcp: "ask_human", args: { question: "Red or blue?" } };
const ASK = script(QUESTION, { say: "I have asked." });

test("a question frees the slot and notifies; its answer resumes the conversation after a restart", async ({
  nudge,
  mock,
  sandbox,
}) => {
  const follower = await Follower.fromNow(nudge);
  const { id: jobId, cardId } = await nudge.giveCard("Paint it", ASK);
  const next = await nudge.giveCard("Next");
  expect(await nudge.waitForJob(jobId, "waiting")).toMatchObject({ question: "Red or blue?", needsYou: true });
  await follower.until(() => follower.of("notification").length);
  expect(follower.of("notification")[0].notification).toMatchObject({ kind: "jobNeedsYou", cardId });
  await nudge.waitForJob(next.id, "succeeded");
  await nudge.stop();
  await expect.poll(() => sandbox.processes()).toEqual([]);
  await nudge.start();

  mock.when("Blue, please", { say: "It is blue." });
  const replies = await Promise.all([1, 2].map(() => nudge.post("answer_job", { jobId, text: "Blue, please" })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const job = await nudge.waitForJob(jobId, "succeeded");
  expect(job).toMatchObject({ answer: "It is blue.", question: null, usage: { inputTokens: 2000, outputTokens: 100 } });
  expect(job.milliseconds).toBeGreaterThan(0);
  const [asked, , answered] = mock.journal("session/prompt");
  expect(answered.params.sessionId).toBe(asked.params.sessionId);
});

test("steering reaches the same conversation, whatever the job's state", async ({ nudge, mock }) => {
  const job = await nudge.giveCard("Paint it", script({ wait: "never" }));
  const jobId = job.id;
  const steer = (text: string) => nudge.call("steer_job", { jobId, text });
  await mock.reached("never");
  await steer(`While running ${ASK}`);
  await nudge.waitForJob(jobId, "waiting");
  await steer(`While waiting ${script({ fail: "No paint" })}`);
  await nudge.waitForJob(jobId, "failed");
  await steer(`After failing ${script({ say: "Painted." })}`);
  await nudge.waitForJob(jobId, "succeeded");
  expect(await nudge.listOf(job.cardId)).toBe("Review");

  await nudge.call("set_paused", { paused: true });
  await steer("In review");
  expect(await nudge.listOf(job.cardId)).toBe("In progress");
  await steer("While queued");
  await nudge.call("cancel_job", { jobId });
  await steer(`After Stop ${script({ say: "Painted again." })}`);
  await nudge.call("set_paused", { paused: false });
  expect(await nudge.waitForJob(jobId, "succeeded")).toMatchObject({ answer: "Painted again.", restarting: false });
  expect(prompts(mock).map((text) => text.match(/While \w+|After \w+|In review/g))).toEqual([
    null,
    ["While running"],
    ["While waiting"],
    ["After failing"],
    ["In review", "While queued", "After Stop"],
  ]);
  expect(conversationCount(mock)).toBe(1);
});

test.describe("with an agent that forgets its conversations", () => {
  test.use({ mockAgent: { flags: ["--history", "none"] } });

  test("it is told the card, its question and the answer again", async ({ nudge, mock }) => {
    const { id: jobId } = await nudge.giveCard("Paint it", ASK);
    await nudge.waitForJob(jobId, "waiting");
    await nudge.call("answer_job", { jobId, text: `Blue, please ${script({ say: "Done." })}` });
    await nudge.waitForJob(jobId, "succeeded");
    expect(prompts(mock)[1]).toMatch(/Paint it.*Red or blue\?.*Blue, please/s);
  });
});

test("Try again works on a running, waiting, stopped or finished job", async ({ nudge, mock }) => {
  const { id: jobId } = await nudge.giveCard("Paint it", script({ say: "Painting." }, { wait: "dry" }));
  await mock.reached("dry");
  await nudge.call("retry_job", { jobId });
  await mock.reached("dry", 2);
  mock.open("dry");
  await nudge.waitForJob(jobId, "succeeded");
  await nudge.call("retry_job", { jobId });
  expect(await nudge.waitForJob(jobId, "succeeded")).toMatchObject({ attempt: 3 });
  for (const gate of ["waiting", "stopped"]) {
    await nudge.call("steer_job", { jobId, text: script({ ...QUESTION, unless: gate }, { say: "Done." }) });
    await nudge.waitForJob(jobId, "waiting");
    if (gate === "stopped") {
      const { job } = await nudge.call("cancel_job", { jobId });
      expect(job).toMatchObject({ state: "cancelled", question: null, needsYou: false });
      expect((await nudge.refusal("answer_job", { jobId, text: "Too late" })).status).toBe(409);
    }
    mock.open(gate);
    await nudge.call("retry_job", { jobId });
    await nudge.waitForJob(jobId, "succeeded");
  }
  expect(conversationCount(mock)).toBe(1);
});

test("Needs you gathers questions, failures and reviews until each is dealt with", async ({ nudge }) => {
  const asking = await nudge.giveCard("Asks", ASK);
  const failed = await nudge.giveCard("Fails", script({ fail: "No paint" }));
  const [ticked, moved, deleted] = [await nudge.giveCard("A"), await nudge.giveCard("B"), await nudge.giveCard("C")];
  await nudge.giveCard("Still at it", gated("end"));
  await expect.poll(() => needsYou(nudge)).toEqual([deleted, moved, ticked, failed, asking].map(({ id }) => id));

  await nudge.call("dismiss_job", { jobId: failed.id });
  await nudge.call("set_card_completed", { cardId: ticked.cardId, completed: true });
  await nudge.call("move_card", { cardId: moved.cardId, listId: (await nudge.board()).lists[3].id });
  await nudge.call("delete_card", { cardId: deleted.cardId });
  expect(await needsYou(nudge)).toEqual([asking.id]);
});

test("a question is not lost when its turn ends in an error", async ({ nudge }) => {
  const { id } = await nudge.giveCard("Paint it", script(QUESTION, { fail: "The model is overloaded" }));
  expect(await nudge.waitForJob(id, "waiting")).toMatchObject({ question: "Red or blue?" });
});
