import { join } from "node:path";
import type { Board } from "../../../ui/src/api/types.ts";
import type { Client } from "../../support/client.ts";
import { expect, test, titles } from "../board-fixtures.ts";
import { CSV, cardsOf, importFile, lastBoard, succeeds } from "./files.ts";

/** Everything on a board that a person made. */
async function contents(client: Client, board: Board) {
  const canvases = [];
  for (const { id: canvasId, title } of (await client.call("list_canvases", { boardId: board.id })).canvases) {
    const nodes = [];
    for (const { id: nodeId } of (await client.call("get_canvas", { canvasId })).nodes) {
      const { kind, title, content, x, y, width, height } = (await client.call("get_canvas_node", { nodeId })).node;
      const card = kind === "card" ? (await client.call("get_card", { cardId: `${content}` })).card : undefined;
      nodes.push({
        kind,
        title,
        x,
        y,
        width,
        height,
        content: card ? [card.title, card.boardId === board.id] : content,
      });
    }
    canvases.push({ title, nodes });
  }
  return {
    title: board.title,
    lists: board.lists.map(({ title, stage }) => [title, stage]),
    labels: board.labels.map(({ title, color }) => [title, color]),
    cards: await cardsOf(client, board),
    canvases,
  };
}

test("a JSON export imports back whole", async ({ nudge, sandbox, tools, board, add }) => {
  const boardId = board.id;
  await nudge.call("update_list", { listId: board.lists[3].id, title: "Finished", index: 0 });
  await tools.call("create_label", { boardId, title: "Home", color: "teal" });
  await tools.call("create_label", { boardId, title: "Unused", color: "pink" });
  const details = { icon: "🎨", dueDate: "2031-05-06", priority: "urgent", labelIds: ["Home"], assigneeIds: ["me"] };
  const { id: cardId } = await add('Paint "the" fence', { ...details, description: "- [x] Sand\n- [ ] Paint 🦉\n" });
  const subtask = await add("Buy paint", { parentCardId: cardId });
  await add("Choose a colour", { parentCardId: subtask.id });
  await tools.call("set_card_completed", { cardId: subtask.id, completed: true });
  await tools.call("move_card", { cardId: (await add("Above")).id, listId: board.lists[0].id, beforeCardId: cardId });
  await nudge.call("add_comment", { cardId, body: "From the person" });
  await tools.call("add_comment", { cardId, body: "From a client" });
  const canvasId = (await tools.call("create_canvas", { boardId, title: "Plan" })).canvas.id;
  const nodes = {
    note: "**Note**",
    card: cardId,
    html: "<p>Page",
    canva: "https://www.canva.com/design/DAF1a2B3c4D/view",
  };
  for (const kind of ["note", "card", "html", "canva"] as const) {
    await nudge.call("create_canvas_node", { canvasId, kind, content: nodes[kind], x: -1.5, y: kind.length });
  }
  await importFile(sandbox, CSV);

  const path = join(sandbox.work, "all.json");
  await succeeds(sandbox, "export", "-o", path);
  expect((await importFile(sandbox, path)).leftOut).toEqual([]);
  const { boards } = await nudge.call("list_boards", {});
  const [first, second, ...copies] = await Promise.all(boards.map((board) => contents(nudge, board)));
  expect(copies).toEqual([first, second]);
  expect(first.cards).toHaveLength(4);

  const one = sandbox.write("work/one.json", await succeeds(sandbox, "export", "--board", boardId));
  expect(titles((await importFile(sandbox, one, "--preview")).boards)).toEqual(["My board"]);
});

test("a CSV export holds no formula, and imports back as it was", async ({ nudge, sandbox, tools, board, add }) => {
  await tools.call("create_label", { boardId: board.id, title: "=Label" });
  for (const text of ["=SUM(A1:A2)", "+1 for this", "- [ ] a step", "@me", "'quoted'", "'=already", 'Café, "a"; b']) {
    await add(text, { description: `${text}\nSecond line`, labelIds: ["=Label"] });
  }
  await add("Dated", { dueDate: "2031-03-04", priority: "low", listId: board.lists[3].id });
  const csv = await succeeds(sandbox, "export", "--format", "csv", "--board", board.id);
  const cells = csv.match(/"(?:[^"]|"")*"|[^,\r\n]+/g) ?? [];
  expect(cells.filter((cell) => cell.includes("SUM(A1:A2)"))).toHaveLength(2);
  expect(cells.filter((cell) => /^"?[=+\-@\t]/.test(cell))).toEqual([]);

  await importFile(sandbox, sandbox.write("work/back.csv", csv));
  expect(await cardsOf(nudge, await lastBoard(nudge))).toEqual(await cardsOf(nudge, await nudge.board()));
});
