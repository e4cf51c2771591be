import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, script, test } from "../../support/fixtures.ts";
import { agentAt, gated, prompts } from "../../support/jobs.ts";
import { Mock } from "../../support/mock.ts";

test("a board gives its jobs a folder, an agent, a model and standing instructions", async ({
  nudge,
  mock,
  sandbox,
}) => {
  const other = new Mock(sandbox, "other", { name: "Other" }).install();
  const { id: boardId } = await nudge.board();
  const defaults = { agent: "other", model: "deep", instructions: "Always use metric units.", repository: null };
  expect((await nudge.call("set_board_defaults", { boardId, defaults })).board.defaults).toEqual(defaults);
  const folder = sandbox.folder("site");
  await nudge.call("set_board_folder", { boardId, path: folder });
  expect((await nudge.refusal("set_board_folder", { boardId, path: join(folder, "missing") })).message).toMatch(
    /missing/,
  );

  const steps = script({ write: "a.txt", content: "A" }, { say: "$MODEL" });
  const first = await nudge.waitForJob((await nudge.giveCard("Measure", steps)).id, "succeeded");
  expect(first).toMatchObject({ agent: "other", answer: "deep", folder });
  expect([sandbox.read("site/a.txt"), existsSync(join(sandbox.work, "a.txt"))]).toEqual(["A", false]);

  await nudge.call("set_board_folder", { boardId });
  const second = await nudge.giveCard("Measure again", steps, { agent: "mock" });
  expect(await nudge.waitForJob(second.id, "succeeded")).toMatchObject({ answer: "swift", folder: sandbox.work });
  for (const agent of [other, mock]) expect(prompts(agent)[0]).toContain(defaults.instructions);
  await nudge.call("steer_job", { jobId: first.id, text: "Once more" });
  expect(await nudge.waitForJob(first.id, "succeeded")).toMatchObject({ folder });
});

test("a job's agent ticks off its card's subtasks, and no other card", async ({ nudge, mock }) => {
  const { cardId: parentCardId } = await nudge.giveCard("Mine", gated("end"));
  const { card: subtask } = await nudge.call("create_card", { title: "A step", parentCardId });
  const stranger = await nudge.addCard("Someone else's");
  const agent = await agentAt(nudge, mock, "end");
  await agent.call("set_card_completed", { cardId: subtask.id, completed: true });
  await agent.call("add_comment", { cardId: subtask.id, body: "This step is done." });
  expect((await agent.refusal("set_card_completed", { cardId: stranger.id, completed: true })).status).toBe(404);
  expect((await agent.refusal("list_ci_workflows")).message).toMatch(/repository/);
  expect((await agent.refusal("ask_human", { question: " " })).status).toBe(400);
});
