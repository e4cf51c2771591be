import { expect, test, verdict } from "../board-fixtures.ts";

test("clients that change one card at once lose nothing", async ({ nudge, mcp, tools, board, add }) => {
  const { id: cardId } = await add("Shared");
  const writers = [nudge, tools, await mcp.stdio(), await mcp.http(nudge)];
  const fields = [{ title: "Renamed" }, { priority: "high" }, { dueDate: "2031-05-06" }, { description: "Text" }];
  const bodies = Array.from({ length: 40 }, (_, index) => `Note ${index}`).sort();
  await Promise.all([
    ...bodies.flatMap((body, index) => [
      writers[index % 4].call("add_comment", { cardId, body }),
      writers[index % 4].call("create_card", { title: body, parentCardId: cardId }),
    ]),
    ...writers.flatMap((writer, index) => [
      writer.call("update_card", { cardId, ...fields[index] }),
      writer.call("create_label", { boardId: board.id, title: "Same" }),
    ]),
  ]);
  const counts = { commentCount: 40, subtasks: { done: 0, total: 40 } };
  expect((await tools.call("get_card", { cardId })).card).toMatchObject(Object.assign(counts, ...fields));
  expect((await tools.call("list_comments", { cardId })).comments.map(({ body }) => body).sort()).toEqual(bodies);
  expect((await nudge.board()).labels).toHaveLength(1);
});

test("of several edits based on one description, one wins and the others are told", async ({ nudge, mcp, add }) => {
  const { id: cardId, descriptionRevision } = await add("Shared", { description: "First" });
  const writers = [nudge, await mcp.stdio(), await mcp.stdio(), await mcp.http(nudge)];
  const edit = (description: string) => ({ cardId, description, descriptionRevision });
  const verdicts = await Promise.all(writers.map((writer, at) => verdict(writer.call("update_card", edit(`${at}`)))));
  expect(verdicts.filter((words) => words === "accepted")).toHaveLength(1);
  expect(await nudge.refusal("update_card", edit("Late"))).toMatchObject({ status: 409, code: "conflict" });
  expect((await nudge.call("get_card", { cardId })).card.description).toBe(`${verdicts.indexOf("accepted")}`);
});
