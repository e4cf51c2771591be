import type { Client } from "../support/client.ts";
import { expect, script, test } from "../support/fixtures.ts";
import { Follower } from "../support/follow.ts";
import { replyTo } from "../support/turns.ts";

async function titles(client: Client, query?: string): Promise<string[]> {
  return (await client.call("list_chats", { query })).chats.map(({ title }) => title);
}

test("chats are found by title and by either side's words, renamed and deleted", async ({ nudge, mock }) => {
  mock.when("Plan the party", { say: "Serve crème brûlée." });
  const [party, taxes] = [await nudge.openChat(), await nudge.openChat(), await nudge.openChat()];
  await nudge.converse(party, "Plan the party");
  await nudge.converse(taxes, "Sort my taxes");
  await nudge.converse(taxes, script({ say: "Noted." }).concat(" and the receipts"));
  expect(await titles(nudge)).toEqual(["Sort my taxes", "Plan the party"]);
  expect(await titles(nudge, "SERVE brûlée")).toEqual(["Plan the party"]);
  expect(await titles(nudge, "receipts")).toEqual(["Sort my taxes"]);
  expect(await titles(nudge, "party receipts")).toEqual([]);
  const first = await nudge.call("list_chats", { limit: 1 });
  expect(await nudge.call("list_chats", { cursor: first.nextCursor })).toMatchObject({ chats: [{ id: party }] });

  await nudge.call("rename_chat", { chatId: party, title: "Birthday" });
  expect(await nudge.refusal("rename_chat", { chatId: party, title: " " })).toMatchObject({ status: 400 });
  const follower = await Follower.fromNow(nudge);
  await nudge.call("delete_chat", { chatId: taxes });
  await follower.until(() => follower.of("chatDeleted").some(({ chatId }) => chatId === taxes));

  await nudge.restart();
  expect(await titles(nudge)).toEqual(["Birthday"]);
  expect(await titles(nudge, "birthday")).toEqual(["Birthday"]);
  expect(await titles(nudge, "receipts")).toEqual([]);
  expect(await nudge.refusal("get_chat_transcript", { chatId: taxes })).toMatchObject({ status: 404 });
});

test("deleting a chat in the middle of a reply ends its agent", async ({ nudge, mock, sandbox }) => {
  const chatId = await nudge.openChat();
  await nudge.call("send_message", { chatId, text: script({ say: "Well," }, { wait: "never" }) });
  const { pid } = await mock.reached("never");
  await nudge.call("send_message", { chatId, text: "Queued" });
  await nudge.call("delete_chat", { chatId });
  await expect.poll(() => sandbox.processes().map((process) => process.pid)).not.toContain(pid);
  expect(await titles(nudge)).toEqual([]);
  expect(mock.journal("session/prompt")).toHaveLength(1);
});

test("a chat is woken with its own model, effort and folder after a restart", async ({ nudge, mock, sandbox }) => {
  sandbox.write("other/name.txt", "the other folder");
  const workspace = sandbox.folder("other");
  const { chat } = await nudge.call("create_chat", { agent: "mock", model: "swift", effort: "low", workspace });
  await nudge.converse(chat.id, "Hello");
  expect((await nudge.call("get_computer", { check: false })).computer.workspace?.path).toBe(sandbox.work);
  expect((await nudge.call("list_folders", {})).recent).toContainEqual({ name: "other", path: workspace });

  await nudge.restart();
  await nudge.call("wake_chat", { chatId: chat.id });
  await expect.poll(() => mock.journal("session/load")).toHaveLength(1);
  const report = script({ shell: "cat name.txt" }, { say: "$MODEL, $EFFORT, $LAST" });
  expect(await replyTo(nudge, chat.id, report)).toBe("swift, low, the other folder");
  expect(mock.journal("session/load")).toHaveLength(1);
});

test("folders are listed, narrowed and made, and bad ones are refused", async ({ nudge, sandbox }) => {
  for (let number = 0; number <= 1000; number++) sandbox.folder(`work/photos-${number}`);
  const path = sandbox.work;
  const all = await nudge.call("list_folders", { path });
  expect([all.folders.length, all.more, all.trail.at(-1)?.path]).toEqual([1000, true, path]);
  expect(await nudge.call("list_folders", { path, query: "OS-999" })).toMatchObject({
    folders: [{ name: "photos-999" }],
    more: false,
  });

  const made = await nudge.call("create_folder", { path, name: "Holiday plans" });
  expect(made.trail.at(-1)).toEqual({ name: "Holiday plans", path: `${path}/Holiday plans` });
  for (const name of ["", "..", "../outside", "a/b"]) {
    expect(await nudge.refusal("create_folder", { path, name }), name).toMatchObject({ status: 400 });
  }
  expect((await nudge.refusal("create_folder", { path, name: "Holiday plans" })).status).toBeLessThan(500);
  expect((await nudge.refusal("list_folders", { path: `${path}/gone` })).status).toBeLessThan(500);
});
