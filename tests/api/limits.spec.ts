import { expect, script, test } from "../support/fixtures.ts";

const MEBIBYTE = 1 << 20;

function naming(limit: string) {
  return { status: 400, code: "invalid", message: expect.stringContaining(limit) };
}

test("a title holds 1,000 characters, however many bytes they take", async ({ nudge }) => {
  const title = "🦉".repeat(1000);
  const card = await nudge.addCard(title);
  const tooLong = { title: "a".repeat(1001) };
  expect(await nudge.refusal("create_card", tooLong)).toEqual(naming("1,000"));
  expect(await nudge.refusal("create_board", tooLong)).toEqual(naming("1,000"));
  expect(await nudge.refusal("update_card", { cardId: card.id, ...tooLong })).toEqual(naming("1,000"));
  expect(await nudge.cardTitles()).toEqual([title]);
});

test("a description or a comment holds 1 MiB, even when every character is escaped", async ({ nudge }) => {
  const text = "\u0001".repeat(MEBIBYTE);
  const { id: cardId } = await nudge.addCard("Long", text);
  await nudge.call("add_comment", { cardId, body: text });
  expect(await nudge.refusal("update_card", { cardId, description: `${text}a` })).toEqual(naming("1 MiB"));
  expect(await nudge.refusal("add_comment", { cardId, body: `${text}a` })).toEqual(naming("1 MiB"));
  const { card } = await nudge.call("get_card", { cardId });
  expect([card.description === text, card.commentCount]).toEqual([true, 1]);
});

test("a chat message holds 1 MiB", async ({ nudge }) => {
  const chatId = await nudge.openChat();
  const text = `${script({ say: "Read it." })} `.padEnd(MEBIBYTE, "a");
  expect(await nudge.refusal("send_message", { chatId, text: `${text}a` })).toEqual(naming("1 MiB"));
  const { messages = [] } = await nudge.converse(chatId, text);
  expect(messages.map(({ role }) => role)).toEqual(["user", "assistant"]);
  expect(messages[1].text).toBe("Read it.");
});

test("a page has 100 items by default and 1,000 at most, and pages join up", async ({ nudge }) => {
  const titles = Array.from({ length: 1001 }, (_, index) => `Card ${index}`);
  for (const title of titles) await nudge.addCard(title);
  const boardId = (await nudge.board()).id;
  expect((await nudge.call("list_cards", { boardId })).cards).toHaveLength(100);
  expect((await nudge.call("list_cards", { boardId, limit: 1000 })).cards).toHaveLength(1000);
  expect(await nudge.cardTitles()).toEqual(titles);
  for (const limit of [0, 1001]) expect(await nudge.refusal("list_cards", { boardId, limit })).toEqual(naming("1,000"));
});
