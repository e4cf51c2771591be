import { readdirSync } from "node:fs";
import { cardIdOf } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { agentAt, askAgent, gated, needsYou, prompts } from "../../support/jobs.ts";

const READS = ["get_board", "get_card", "list_cards", "list_comments", "list_lists", "list_members", "search_cards"];
const STRAY = { write: "stray.txt", content: "x" };

test("an intake only reads, and makes one card with the fields that the person chose", async ({
  nudge,
  mock,
  mcp,
  sandbox,
}) => {
  const { id: boardId, lists } = await nudge.board();
  const { board: other } = await nudge.call("create_board", { title: "Other" });
  const { label } = await nudge.call("create_label", { boardId, title: "Bug", color: "red" });
  const chosen = { listId: lists[3].id, priority: "high", dueDate: "2031-05-06", labelIds: [label.id] };
  mock.when("fix the login", STRAY, { wait: "end" }, { say: "Written." });
  const request = { title: "@agent fix the login", description: "It hangs.", assigneeIds: ["me"], ...chosen };
  const { job } = await nudge.call("start_intake", { card: request });
  expect(job).toMatchObject({ kind: "intake", cardId: null, cardTitle: expect.stringMatching(/^fix the login/) });

  const agent = await agentAt(nudge, mock, "end");
  expect(prompts(mock)[0]).toContain("It hangs.");
  expect(await nudge.cards()).toEqual([]);
  expect(await (await mcp.http(agent)).toolNames()).toEqual([...READS, "ask_human", "create_card"].sort());
  expect((await agent.call("get_board", { boardId })).board.id).toBe(boardId);
  expect((await agent.refusal("get_board", { boardId: other.id })).status).toBe(404);

  const written = { title: "Fix the hanging login", description: "## Scope\n\n- [ ] It ends" };
  const overreach = { ...written, listId: other.lists[0].id, priority: "low" };
  const replies = await Promise.all([1, 2, 3].map(() => agent.post("create_card", overreach)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  mock.open("end");
  const cardId = cardIdOf(await nudge.waitForJob(job.id, "succeeded"));
  expect(await nudge.cardTitles()).toEqual([written.title]);
  const { card } = await nudge.call("get_card", { cardId });
  expect(card).toMatchObject({ ...written, ...chosen, assigneeIds: [expect.any(String)], job: null });
  expect(readdirSync(sandbox.work)).toEqual([]);
});

test("an intake that makes no card fails and keeps the request; it may ask first", async ({ nudge }) => {
  const description = script({ say: "I would rather not." });
  const { id: jobId } = (await nudge.call("start_intake", { card: { title: "@agent tidy up", description } })).job;
  const failed = await nudge.waitForJob(jobId, "failed");
  expect(failed).toMatchObject({ cardId: null, error: expect.stringContaining("card") });
  expect(failed.request).toMatch(new RegExp(`^tidy up\\s+${description}$`));
  expect(await needsYou(nudge)).toEqual([jobId]);

  await nudge.call("steer_job", { jobId, text: script({ mcp: "ask_human", args: { question: "Which room?" } }) });
  expect(await nudge.waitForJob(jobId, "waiting")).toMatchObject({ question: "Which room?", cardId: null });
  await nudge.call("answer_job", { jobId, text: script({ mcp: "create_card", args: { title: "Tidy the attic" } }) });
  await nudge.waitForJob(jobId, "succeeded");
  expect(await nudge.cardTitles()).toEqual(["Tidy the attic"]);
  expect((await nudge.refusal("start_intake", { card: { title: "@agent x", priority: "soon" } })).status).toBe(400);
});

test("@agent in a comment is answered by a comment, and nothing else changes", async ({
  nudge,
  mock,
  mcp,
  sandbox,
}) => {
  const { id: cardId } = await nudge.addCard("The login", "It hangs.");
  mock.when("why is that?", STRAY, { wait: "end" }, { say: "A lock is held. @agent could fix it." });
  const job = await askAgent(nudge, cardId, "why is that?");
  expect(job).toMatchObject({ kind: "question", request: expect.stringContaining("why is that?") });
  const agent = await agentAt(nudge, mock, "end");
  expect(prompts(mock)[0]).toContain("It hangs.");
  expect(await (await mcp.http(agent)).toolNames()).toEqual(READS);
  expect((await agent.refusal("update_card", { cardId, title: "Mine" })).status).toBe(403);

  mock.open("end");
  await nudge.waitForJob(job.id, "succeeded");
  expect((await nudge.call("list_comments", { cardId })).comments).toMatchObject([
    { author: { agent: null } },
    { body: "A lock is held. @agent could fix it.", author: { agent: "Mock" } },
  ]);
  expect(await nudge.listOf(cardId)).toBe("Backlog");
  expect((await nudge.call("list_jobs", { cardId })).jobs).toHaveLength(1);
  expect(readdirSync(sandbox.work)).toEqual([]);
});

test("only a person's @agent queues a job", async ({ nudge, mock, mcp }) => {
  const job = await nudge.giveCard("Mine", gated("end"));
  const cardId = job.cardId;
  const assistant = await mcp.stdio();
  for (const caller of [await mcp.http(await agentAt(nudge, mock, "end")), assistant]) {
    await caller.call("add_comment", { cardId, body: "@agent do it again" });
  }
  await assistant.call("create_card", { title: "@agent do it again" });
  await nudge.call("add_comment", { cardId, body: "Write to help@agent.example, or to @agents." });
  expect((await nudge.call("list_jobs", {})).jobs).toMatchObject([{ id: job.id }]);
});
