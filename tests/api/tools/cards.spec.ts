import { expect, script, test, titles } from "../board-fixtures.ts";

test("a new board has four lists and its maker as owner, and takes more lists and labels", async ({ tools }) => {
  const { user } = await tools.call("whoami", {});
  const boardId = (await tools.call("create_board", { title: "Garden" })).board.id;
  await tools.call("create_list", { boardId, title: "Someday" });
  const { label } = await tools.call("create_label", { boardId, title: "Outdoors", color: "Green" });
  expect((await tools.call("create_label", { boardId, title: "outdoors" })).label).toEqual(label);
  await expect(tools.call("create_label", { boardId, title: "A", color: "plaid" })).rejects.toThrow(/plaid.*green/);

  const { lists } = await tools.call("list_lists", { boardId });
  expect(titles(lists)).toEqual(["Backlog", "In progress", "Review", "Done", "Someday"]);
  const labels = [{ id: label.id, title: "Outdoors", color: "green" }];
  const { board } = await tools.call("get_board", { boardId });
  expect(board).toMatchObject({ id: boardId, title: "Garden", lists, labels, members: [user], role: "owner" });
  expect((await tools.call("list_members", { boardId })).members).toEqual([user]);
  expect(titles((await tools.call("list_boards", {})).boards)).toEqual(["My board", "Garden"]);
  await expect(tools.call("create_card", { title: "On which board?" })).rejects.toThrow(/boardId/);
});

test("update_card changes what it is given, and none clears", async ({ tools, board, add }) => {
  const { label } = await tools.call("create_label", { boardId: board.id, title: "Home" });
  const description = "Steps:\n\n- [x] Sand\n- [ ] Paint\n\n```\n- [ ] only an example\n```";
  const fields = { icon: "🎨", dueDate: "2031-05-06", priority: "high", labelIds: [label.id], description };
  const { id: cardId } = await add("Fence", fields);
  await tools.call("update_card", { cardId, title: "Paint the fence", listId: board.lists[1].id });
  const read = async () => (await tools.call("get_card", { cardId })).card;
  const changed = { title: "Paint the fence", listId: board.lists[1].id };
  expect(await read()).toMatchObject({ ...fields, ...changed, checklist: { done: 1, total: 2 } });

  await tools.call("update_card", { cardId, icon: "none", dueDate: "none", priority: "None", labelIds: [] });
  expect(await read()).toMatchObject({ icon: null, dueDate: null, priority: null, labelIds: [], description });
});

test("Done completes a card, leaving it reopens it, and a tick moves nothing", async ({ tools, board, add }) => {
  const [backlog, , , done] = board.lists.map(({ id }) => id);
  const [first, { id: cardId }] = [await add("First"), await add("Second")];
  expect((await tools.call("move_card", { cardId, listId: done })).card.completed).toBe(true);
  expect((await tools.call("move_card", { cardId, listId: backlog, beforeCardId: first.id })).card.completed).toBe(
    false,
  );
  expect(titles((await tools.call("list_cards", { boardId: board.id })).cards)).toEqual(["Second", "First"]);
  for (const completed of [true, false]) {
    const { card } = await tools.call("set_card_completed", { cardId, completed });
    expect(card).toMatchObject({ completed, listId: backlog });
  }
  expect((await tools.call("update_card", { cardId, listId: done })).card.completed).toBe(true);
});

test("list_cards filters by list, words, label, assignee, priority and day", async ({ tools, board, add }) => {
  const [boardId, listId, assigneeId] = [board.id, board.lists[2].id, board.members[0].id];
  const labelId = (await tools.call("create_label", { boardId, title: "Home" })).label.id;
  const cases = [
    ["In review", { listId }, { listId }],
    ["Worded", { description: "Buy turpentine" }, { query: "turpentine" }],
    ["Labelled", { labelIds: [labelId] as string[] }, { labelId }],
    ["Assigned", { assigneeIds: [assigneeId] as string[] }, { assigneeId }],
    ["Urgent", { priority: "urgent" }, { priority: "urgent" }],
    ["Due", { dueDate: "2031-05-06" }, { dueBy: "2031-05-06" }],
  ] as const;
  await add("Due later", { dueDate: "2031-05-07" });
  for (const [title, fields] of cases) await add(title, fields);
  for (const [title, , filter] of cases) {
    expect.soft(titles((await tools.call("list_cards", { boardId, ...filter })).cards)).toEqual([title]);
  }
});

test("my_cards has the cards assigned to me on all boards, soonest due first", async ({ tools, add }) => {
  const boardId = (await tools.call("create_board", { title: "Garden" })).board.id;
  const assigneeIds = ["me"];
  await add("No date", { assigneeIds });
  const later = await add("Later", { assigneeIds, dueDate: "2031-12-01" });
  await add("Sooner", { assigneeIds, dueDate: "2031-02-01", boardId });
  await add("Nobody's", { dueDate: "2031-01-01" });
  expect(titles((await tools.call("my_cards", {})).cards)).toEqual(["Sooner", "Later", "No date"]);
  await tools.call("set_card_completed", { cardId: later.id, completed: true });
  expect(titles((await tools.call("my_cards", { includeCompleted: false })).cards)).toEqual(["Sooner", "No date"]);
});

test("subtasks are cards of their own, counted on the parent and hidden from lists", async ({ tools, board, add }) => {
  const { id: parentCardId } = await add("Move house");
  const pack = await add("Pack", { parentCardId, dueDate: "2031-05-06" });
  await add("Unpack", { parentCardId });
  await tools.call("set_card_completed", { cardId: pack.id, completed: true });
  expect(await tools.call("get_card", { cardId: parentCardId })).toMatchObject({
    card: { completed: false, subtasks: { done: 1, total: 2 } },
    subtasks: [
      { title: "Pack", completed: true, dueDate: "2031-05-06" },
      { title: "Unpack", completed: false },
    ],
  });
  expect(titles((await tools.call("list_cards", { boardId: board.id })).cards)).toEqual(["Move house"]);
  expect((await tools.call("list_cards", { boardId: board.id, includeSubtasks: true })).cards).toHaveLength(3);
});

test("a job reaches its card and that card's direct subtasks, and no other", async ({ nudge, mock, mcp, add }) => {
  const parent = await add("Parent");
  const own = await add("Own", { parentCardId: parent.id, description: script({ wait: "job" }) });
  const subtask = await add("Subtask", { parentCardId: own.id });
  const others = [parent, await add("Sibling", { parentCardId: parent.id }), await add("Unrelated")];
  others.push(await add("Grandchild", { parentCardId: subtask.id }));
  await nudge.call("start_job", { cardId: own.id });
  const agent = await mcp.http({ url: nudge.url, token: (await mock.reached("job")).token ?? "" });
  const acts = (cardId: string) => [
    () => agent.call("get_card", { cardId }),
    () => agent.call("list_comments", { cardId }),
    () => agent.call("update_card", { cardId, priority: "high" }),
    () => agent.call("add_comment", { cardId, body: "Seen" }),
    () => agent.call("set_card_completed", { cardId, completed: true }),
  ];
  for (const act of acts(subtask.id)) await act();
  for (const act of others.flatMap(({ id }) => acts(id))) await expect(act()).rejects.toThrow(/only the card/);

  const { card, subtasks } = await agent.call("get_card", {});
  expect([card.id, subtasks]).toMatchObject([own.id, [{ completed: true, priority: "high", commentCount: 1 }]]);
  for (const { id: cardId } of others) {
    const untouched = { completed: false, priority: null, commentCount: 0 };
    expect((await nudge.call("get_card", { cardId })).card).toMatchObject(untouched);
  }
});

test("deleting takes subtasks, comments, activity and notifications along, and restoring brings them back", async ({
  tools,
  board,
  add,
}) => {
  const boardId = board.id;
  const { id: cardId } = await add("Picnic", { assigneeIds: ["me"] });
  const subtask = await add("Picnic basket", { parentCardId: cardId, assigneeIds: ["me"] });
  const dropped = await add("Dropped earlier", { parentCardId: cardId });
  await tools.call("delete_card", { cardId: dropped.id });
  await tools.call("add_comment", { cardId, body: "@me bring a rug" });
  const visible = async () => ({
    cards: titles((await tools.call("list_cards", { boardId, includeSubtasks: true })).cards),
    mine: titles((await tools.call("my_cards", {})).cards),
    found: titles((await tools.call("search_cards", { query: "picnic" })).cards),
    ...(await tools.call("my_notifications", {})),
  });
  const before = await visible();
  expect(before.found).toEqual(["Picnic basket", "Picnic"]);
  expect(before.unreadCount).toBeGreaterThan(0);

  await tools.call("delete_card", { cardId });
  expect(await visible()).toEqual({ cards: [], mine: [], found: [], notifications: [], unreadCount: 0 });
  expect(titles((await tools.call("list_trash", { boardId })).cards)).toContain("Picnic");
  await expect(tools.call("add_comment", { cardId, body: "Hello?" })).rejects.toThrow(/trash|delete/i);
  await expect(tools.call("update_card", { cardId: subtask.id, title: "Hamper" })).rejects.toThrow(/trash|delete/i);

  await tools.call("restore_card", { cardId });
  expect(await visible()).toEqual(before);
  expect((await tools.call("list_comments", { cardId })).comments).toMatchObject([{ body: "@me bring a rug" }]);
  expect((await tools.call("list_activity", { cardId })).activities.at(-1)?.text).toMatch(/created|added/);
  expect(titles((await tools.call("list_trash", { boardId })).cards)).toEqual(["Dropped earlier"]);
});

test("propose_job tells the person and queues nothing, and neither does a mention", async ({ nudge, tools, add }) => {
  const { id: cardId } = await add("@agent tidy up");
  await tools.call("add_comment", { cardId, body: "@agent start now" });
  const { card } = await tools.call("propose_job", { cardId });
  expect(card).toMatchObject({ proposedBy: "Test client", job: null });
  expect((await nudge.call("my_notifications", {})).notifications[0]).toMatchObject({ kind: "jobProposed", cardId });
  expect((await tools.call("list_jobs", { cardId })).jobs).toEqual([]);

  const { job } = await nudge.call("start_job", { cardId });
  await nudge.waitForJob(job.id, "succeeded");
  expect((await tools.call("get_job", { jobId: job.id })).job.state).toBe("succeeded");
  expect((await tools.call("get_card", { cardId })).card.proposedBy).toBeNull();
});
