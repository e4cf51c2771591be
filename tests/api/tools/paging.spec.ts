import type { Input, Operation } from "../../support/client.ts";
import { expect, test } from "../board-fixtures.ts";

test("the pages of every long list join up, with nothing lost or repeated", async ({ tools, board, add }) => {
  const boardId = board.id;
  const { id: cardId } = await add("Busy", { assigneeIds: ["me"] });
  const canvasId = (await tools.call("create_canvas", { boardId, title: "Sketches" })).canvas.id;
  for (const number of [0, 1, 2, 3, 4, 5, 6]) {
    // Ties and missing days are where a cursor loses its place.
    const dueDate = number % 2 ? "2031-05-06" : undefined;
    await add(`Errand ${number}`, { assigneeIds: ["me"], dueDate, listId: board.lists[number % 3].id });
    await tools.call("delete_card", { cardId: (await add("Dropped")).id });
    await tools.call("add_comment", { cardId, body: `Note ${number}` });
    await tools.call("update_card", { cardId, dueDate: `2031-06-1${number}` });
    await tools.call("create_html_node", { canvasId, html: `<p>${number}` });
  }

  const lists: [tool: Operation, input: object, field: string][] = [
    ["list_cards", { boardId }, "cards"],
    ["list_cards", { boardId, query: "errand" }, "cards"],
    ["my_cards", {}, "cards"],
    ["search_cards", { query: "errand" }, "cards"],
    ["list_trash", { boardId }, "cards"],
    ["list_comments", { cardId }, "comments"],
    ["list_activity", { cardId }, "activities"],
    ["my_notifications", {}, "notifications"],
    ["get_canvas", { canvasId }, "nodes"],
  ];
  for (const [tool, input, field] of lists) {
    const read = async (paging: object) => {
      const page = (await tools.call(tool, { ...input, ...paging } as Input<Operation>)) as Record<string, unknown>;
      return { items: page[field] as unknown[], cursor: page.nextCursor };
    };
    const whole = await read({});
    expect(whole.items.length, tool).toBeGreaterThanOrEqual(7);
    const joined: unknown[] = [];
    let cursor: unknown;
    do {
      const page = await read({ limit: 2, cursor });
      expect([1, 2], tool).toContain(page.items.length);
      joined.push(...page.items);
      cursor = page.cursor;
    } while (cursor && joined.length <= whole.items.length);
    expect.soft(joined, tool).toEqual(whole.items);
  }
});
