import { expect, test, titles } from "../board-fixtures.ts";

const [CAFE, QUOTE, LOGIC, CITY] = [
  "Café menu",
  'Say "hello" to C++ users',
  "Tea OR coffee, NOT juice",
  "Отчёт İstanbul",
];

const SEARCHES: [query: string, found: string[]][] = [
  ["menu", [CAFE]],
  ["MEN", [CAFE]],
  ["cafe", [CAFE]],
  ["CAFÉ", [CAFE]],
  ["cafe\u0301", [CAFE]],
  ["creme brul", [CAFE]],
  ["menu crème", [CAFE]],
  ["menu juice", []],
  ["ОТЧЁТ", [CITY]],
  ["istanbul", [CITY]],
  ['"hello"', [QUOTE]],
  ['say "hel', [QUOTE]],
  ["c++ users", [QUOTE]],
  ["tea OR coffee", [LOGIC]],
  ["menu OR juice", []],
  ["NOT juice", [LOGIC]],
  ["coffee -juice", [LOGIC]],
  ["(tea) ^coffee*", [LOGIC]],
  ["title:menu", []],
  ["NEAR(tea coffee)", []],
  ["it's 100%", [CAFE]],
];

test("search ignores case and accents, finishes the last word, and has no syntax", async ({ tools, add }) => {
  await add(CAFE, { description: "Add **crème brûlée**; it's 100% ready." });
  for (const title of [QUOTE, LOGIC, CITY]) await add(title);
  const search = (query: string) => tools.call("search_cards", { query }).then(({ cards }) => titles(cards), String);
  for (const [query, found] of SEARCHES) expect.soft(await search(query), query).toEqual(found);
  for (const query of ['"', "*", "%"]) expect.soft(await search(query), query).toEqual([]);
});

test("search follows edits, newest first, on one board or all", async ({ tools, board, add }) => {
  const boardId = (await tools.call("create_board", { title: "Garden" })).board.id;
  const { id: cardId } = await add("Plant roses", { description: "By the shed" });
  await add("Plant beans", { boardId });
  const search = async (query: string, boardId?: string) =>
    titles((await tools.call("search_cards", { query, boardId })).cards);
  expect(await search("plant")).toEqual(["Plant beans", "Plant roses"]);
  expect(await search("plant", board.id)).toEqual(["Plant roses"]);
  await tools.call("update_card", { cardId, title: "Plant tulips" });
  expect([await search("roses"), await search("tulips shed")]).toEqual([[], ["Plant tulips"]]);
  await tools.call("update_card", { cardId, description: "By the gate" });
  expect([await search("shed"), await search("tulips gate")]).toEqual([[], ["Plant tulips"]]);
});
