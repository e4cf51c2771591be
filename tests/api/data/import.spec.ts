import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Follower } from "../../support/follow.ts";
import { expect, test, titles } from "../board-fixtures.ts";
import { CSV, cardsOf, fails, importFile, lastBoard, succeeds, TRELLO } from "./files.ts";

test("a Trello export comes in order, and what could not come is named", async ({ nudge, sandbox }) => {
  const follower = await Follower.fromNow(nudge);
  const [{ leftOut }] = await Promise.all([
    importFile(sandbox, TRELLO),
    follower.until(() => follower.of("board").length),
  ]);
  const board = await lastBoard(nudge);
  expect([board.title, titles(board.lists)]).toEqual(["Allotment", ["To do", "Done"]]);
  expect(board.labels.map(({ color }) => color).sort()).toEqual(["green", "red"]);
  expect(await cardsOf(nudge, board)).toMatchObject([
    {
      title: "Order seeds",
      list: "To do",
      dueDate: "2031-03-14",
      labels: expect.arrayContaining(["Shopping"]),
      description: expect.stringMatching(/^Ask for \*\*heritage\*\* peas\..*\[x\] Tomatoes\n- \[ \] Beans/s),
      checklist: { done: 1, total: 2 },
      comments: [{ body: expect.stringContaining("Which shop?") }, { body: expect.stringContaining("Ordered.") }],
    },
    { title: "Café visit", completed: false, description: expect.stringContaining("https://example.com/menu") },
    { title: "Pay the water bill", list: "Done", completed: true },
  ]);
  for (const words of [/archived/i, /3 .*comments/, /Test Gardener|gardener/, /custom field/i]) {
    expect.soft(leftOut.join("\n")).toMatch(words);
  }
  expect(titles((await nudge.call("search_cards", { query: "heritage" })).cards)).toEqual(["Order seeds"]);
  expect((await nudge.call("my_notifications", {})).notifications).toEqual([]);
});

const CSV_CARDS = [
  {
    title: "Order seeds",
    list: "To do",
    description: 'Tomatoes, beans and "heritage" peas',
    dueDate: "2031-03-14",
    priority: "high",
    labels: ["Garden", "Shopping"],
    completed: false,
  },
  { title: "Café visit", list: "To do", description: "Crème brûlée for 2", dueDate: "2031-05-06", labels: [] },
  { title: "Fix the gate", list: "Doing", description: "The hinge is loose.\nBring the drill.", priority: "low" },
  { title: "Pay the water bill", list: "Done", description: "", completed: true },
];

test("a CSV file reads the same however a spreadsheet saved it", async ({ nudge, sandbox }) => {
  const text = readFileSync(CSV, "utf8");
  const separatedBy = (separator: string) => text.replace(/"[^"]*"|,/g, (found) => (found === "," ? separator : found));
  const forms = {
    plain: text,
    "from Windows": `\ufeff${text.replaceAll("\n", "\r\n")}`,
    "with semicolons": separatedBy(";"),
    "as Unicode text": Buffer.from(`\ufeff${separatedBy("\t")}`, "utf16le"),
    "with a heading and empty rows": `Spring plans,,,,,,\n,,,,,,\n${text},,,,,,\n\n`,
    "with the day first": text.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1"),
    "with the month first": text.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$2/$3/$1"),
  };
  for (const [name, content] of Object.entries(forms)) {
    const path = join(sandbox.work, `${name}.csv`);
    writeFileSync(path, content);
    await importFile(sandbox, path);
    const board = await lastBoard(nudge);
    expect.soft([board.title, await cardsOf(nudge, board)]).toMatchObject([name, CSV_CARDS]);
  }
});

test("a preview says what would come, and saves nothing, with no Nudge running", async ({ sandbox, tools }) => {
  for (const path of [CSV, TRELLO]) {
    const before = await tools.call("list_boards", {});
    const preview = await importFile(sandbox, path, "--preview");
    expect(await succeeds(sandbox, "import", path, "--preview")).toContain("To do");
    expect(await tools.call("list_boards", {})).toEqual(before);
    expect(preview.boards[0].lists[0]).toEqual({
      title: "To do",
      cards: 2,
      firstTitles: ["Order seeds", "Café visit"],
    });
    const { boards, leftOut } = await importFile(sandbox, path);
    expect({ boards: [{ ...boards[0], id: null }], leftOut }).toEqual(preview);
  }
});

test("dates that read both ways stop the import until the order is given", async ({ nudge, sandbox }) => {
  const path = sandbox.write("work/dates.csv", "Title,Due\nFirst,2031-01-01\nSecond,03/04/2027\n");
  expect(await fails(sandbox, "import", path)).toMatch(/(line|row) 3.*03\/04\/2027.*day.first/is);
  for (const [flag, day] of Object.entries({ "--day-first": "2027-04-03", "--month-first": "2027-03-04" })) {
    await importFile(sandbox, path, flag);
    expect((await cardsOf(nudge, await lastBoard(nudge)))[1].dueDate).toBe(day);
  }
});

test("a column with no place on a card is named", async ({ sandbox }) => {
  const { leftOut } = await importFile(sandbox, sandbox.write("work/a.csv", "Title,Shoe size\nBoots,42\n"));
  expect(leftOut.join()).toContain("Shoe size");
});

test("a file with one fault brings nothing, and the fault is named", async ({ sandbox, tools }) => {
  const [csv, trello] = [CSV, TRELLO].map((path) => readFileSync(path, "utf8"));
  const faulty: [name: string, content: string | Buffer, words: RegExp][] = [
    ["date.csv", csv.replace("2031-01-28", "31 Feb 2031"), /31 Feb 2031/],
    ["long.csv", csv.replace("Pay the water bill", "a".repeat(1001)), /1,000/],
    ["long.json", trello.replace("Pay the water bill", "a".repeat(1001)), /1,000/],
    ["cut.json", trello.slice(0, -200), /line \d+/],
    ["other.json", '{"dependencies": {}}', /Trello/],
    ["old.csv", Buffer.from(csv, "latin1"), /CSV UTF-8/],
    ["quote.csv", 'Title,Notes\nFirst,"open\nSecond,lost\n', /Line 2.*never closed/],
    ["empty.csv", "", /empty|no cards/],
  ];
  for (const [name, content, words] of faulty) {
    expect.soft(await fails(sandbox, "import", sandbox.write(`work/${name}`, content)), name).toMatch(words);
  }
  expect(await fails(sandbox, "import", "missing.csv")).toContain("missing.csv");
  expect(titles((await tools.call("list_boards", {})).boards)).toEqual(["My board"]);
  expect((await tools.call("search_cards", { query: "seeds" })).cards).toEqual([]);
});
