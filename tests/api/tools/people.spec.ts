import { expect, script, test } from "../board-fixtures.ts";

const PROFILE = { displayName: "Board Owner", username: "owner", email: "owner@example.com" };

test.beforeEach(({ nudge }) => nudge.call("update_profile", PROFILE));

test("a person is found by their address however it is typed", async ({ tools, add }) => {
  const { user } = await tools.call("whoami", {});
  expect(user).toEqual({ ...PROFILE, id: expect.any(String), team: null });
  const emails = [" Owner@Example.COM ", "mailto:owner@example.com", "Board Owner <owner@example.com>"];
  for (const email of emails) expect((await tools.call("find_user_by_email", { email })).user).toEqual(user);
  for (const typed of [user.id, "me", "owner", "@Owner", ...emails]) {
    expect((await add("Mine", { assigneeIds: [typed, "me"] })).assigneeIds, typed).toEqual([user.id]);
  }
  const email = "nobody@example.com";
  await expect(tools.call("find_user_by_email", { email })).rejects.toThrow(email);
  await expect(add("Whose?", { assigneeIds: [email] })).rejects.toThrow(email);
});

const MENTIONS = ["@owner", "Thanks, @Owner.", "(@owner)", "**@owner** look", "@owner's turn", "@owner, @owner!"];
const NOT_MENTIONS = [
  "Run `npm i @owner` first",
  "```\n@owner\n```",
  "Like so:\n\n    @owner",
  "Write to someone@owner.example or me@owner",
  "See https://example.com/@owner",
  "@owners and @owner_2",
];

test("a mention notifies once, and code, addresses and longer names are no mention", async ({ tools, add }) => {
  for (const body of [...MENTIONS, ...NOT_MENTIONS]) {
    await tools.call("add_comment", { cardId: (await add(JSON.stringify(body).replaceAll("@", "at "))).id, body });
  }
  const { notifications } = await tools.call("my_notifications", {});
  const mentioned = notifications.filter(({ kind }) => kind === "mentioned").map(({ cardTitle }) => cardTitle);
  expect(mentioned.reverse()).toEqual(MENTIONS.map((body) => JSON.stringify(body).replaceAll("@", "at ")));
});

test("what a client does for a person notifies them and names both", async ({ nudge, tools, board }) => {
  const { id: cardId } = await nudge.addCard("Taxes");
  await tools.call("update_card", { cardId, assigneeIds: ["me"] });
  await tools.call("add_comment", { cardId, body: "@owner is this right?" });
  await tools.call("add_comment", { cardId, body: "Filed." });
  await tools.call("move_card", { cardId, listId: board.lists[2].id });
  await tools.call("update_card", { cardId, dueDate: "2031-05-06" });

  const person = { userId: board.members[0].id, name: "Board Owner" };
  const actor = { ...person, agent: "Test client" };
  const kinds = ["updated", "moved", "commented", "mentioned", "assigned"];
  const text = expect.stringContaining("Test client");
  expect(await tools.call("my_notifications", {})).toMatchObject({
    unreadCount: 5,
    notifications: kinds.map((kind) => ({ kind, cardId, cardTitle: "Taxes", actor, text, read: false })),
  });
  expect((await tools.call("list_comments", { cardId })).comments).toMatchObject([
    { author: actor },
    { author: actor },
  ]);
  const { activities } = await tools.call("list_activity", { cardId });
  expect(activities).toContainEqual(expect.objectContaining({ actor, text: expect.stringMatching(/moved.*Review/) }));
  expect(activities.at(-1)?.actor).toEqual({ ...person, agent: null });

  await nudge.call("mark_notifications_read", {});
  expect(await tools.call("my_notifications", { unreadOnly: true })).toEqual({ notifications: [], unreadCount: 0 });
});

test("people are not notified of their own acts", async ({ nudge, board }) => {
  const { id: cardId } = (await nudge.call("create_card", { title: "Taxes", assigneeIds: ["me"] })).card;
  await nudge.call("add_comment", { cardId, body: "Note to @owner" });
  await nudge.call("move_card", { cardId, listId: board.lists[1].id });
  expect((await nudge.call("my_notifications", {})).notifications).toEqual([]);
});

test("a job's agent acts under its own name, for the person who started it", async ({ nudge }) => {
  const comment = { mcp: "add_comment", args: { body: "@owner have a look" } };
  const { id, cardId } = await nudge.giveCard(
    "Job",
    script(comment, { mcp: "update_card", args: { priority: "low" } }),
  );
  await nudge.waitForJob(id, "succeeded");
  const actor = expect.objectContaining({ name: "Board Owner", agent: "Mock" });
  const { notifications } = await nudge.call("my_notifications", {});
  expect(notifications).toContainEqual(expect.objectContaining({ kind: "mentioned", actor }));
  const { activities } = await nudge.call("list_activity", { cardId });
  expect(activities).toContainEqual(expect.objectContaining({ actor, text: expect.stringMatching(/priority/) }));
});
