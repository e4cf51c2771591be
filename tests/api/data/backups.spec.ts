import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "../../support/client.ts";
import { Nudge } from "../../support/nudge.ts";
import { requireProgram } from "../../support/programs.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { waitFor } from "../../support/wait.ts";
import { expect, test, titles } from "../board-fixtures.ts";
import { fails, succeeds } from "./files.ts";

const storeOf = (sandbox: Sandbox) => join(sandbox.nudgeHome, "private/board.db");
const sql = (path: string, statement: string) => execFileSync(requireProgram("sqlite3"), [path, statement]);

async function backupsFor(client: Client, reason: string) {
  return (await client.call("list_backups", {})).backups.filter((backup) => backup.reason === reason);
}

test("backup and restore work while Nudge runs, and open pages start afresh", async ({
  nudge,
  sandbox,
  tools,
  add,
}) => {
  await add("Before");
  const path = join(sandbox.work, "copy.db");
  await succeeds(sandbox, "backup", path);
  expect(statSync(path).mode & 0o077).toBe(0);
  const saved = readFileSync(path);
  await add("After");
  expect(await fails(sandbox, "backup", path)).toContain(path);

  const { cursor } = await nudge.call("follow", {});
  const waiting = nudge.post("follow", { cursor }, { signal: AbortSignal.timeout(20_000) });
  await succeeds(sandbox, "restore", path);
  expect(JSON.parse((await waiting).text).reset).toBe(true);
  await add("Since");
  expect((await nudge.call("follow", { cursor })).reset).toBe(true);
  expect(await nudge.cardTitles()).toEqual(["Before", "Since"]);
  expect((await tools.call("search_cards", { query: "after" })).cards).toEqual([]);
  expect(readFileSync(path).equals(saved)).toBe(true);

  const [replaced] = await backupsFor(nudge, "beforeRestore");
  await nudge.call("restore_backup", { path: replaced.path });
  expect(await nudge.cardTitles()).toEqual(["Before", "After"]);
});

test("a backup moves the boards to another computer, with no Nudge running", async ({ sandbox, mcp, add }) => {
  const { boardId } = await add("Travels along");
  await succeeds(sandbox, "backup", "copy.db");
  sandbox.env.NUDGE_HOME = join(sandbox.root, "other");
  await succeeds(sandbox, "restore", "copy.db");
  expect(titles((await (await mcp.stdio()).call("list_cards", { boardId })).cards)).toEqual(["Travels along"]);
});

test("a backup is made once a day, unasked", async ({ sandbox, add }) => {
  await add("Kept");
  const nudge = await new Nudge(sandbox).start();
  const daily = await waitFor("the daily backup", async () => (await backupsFor(nudge, "daily"))[0]);
  await nudge.addCard("Later that day");
  await nudge.restart();
  await nudge.call("restore_backup", { path: daily.path });
  expect(await nudge.cardTitles()).toEqual(["Kept"]);
  expect(await backupsFor(nudge, "daily")).toEqual([daily]);
  await nudge.stop();
});

const FAULTS: [what: string, spoil: (path: string) => unknown, words: RegExp][] = [
  [
    "from a newer Nudge",
    (path) => sql(path, "UPDATE store_format SET version = 999, oldest_writer = 999"),
    /newer.*Update/s,
  ],
  ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 10_000)), /damaged/],
  ["overwritten", (path) => writeFileSync(path, readFileSync(path).fill(0xa5, 4096)), /damaged/],
  ["not a store", (path) => writeFileSync(path, "A shopping list\n".repeat(100)), /damaged|not a .*backup/],
];

test("a backup that cannot be used is refused, and nothing changes", async ({ nudge, sandbox }) => {
  await nudge.addCard("Before");
  const { backup } = await nudge.call("create_backup", {});
  await nudge.addCard("After");
  const faults: typeof FAULTS = [
    ...FAULTS,
    ["empty", (path) => writeFileSync(path, ""), /not a .*backup/],
    ["another program's", (path) => sql(path, "DROP TABLE store_format"), /not a .*backup/],
  ];
  for (const [what, spoil, words] of faults) {
    const path = join(sandbox.work, `${faults.findIndex(([name]) => name === what)}.db`);
    copyFileSync(backup.path, path);
    spoil(path);
    const bytes = readFileSync(path);
    expect.soft(await fails(sandbox, "restore", path), what).toMatch(words);
    expect(readFileSync(path).equals(bytes), what).toBe(true);
    expect(await nudge.cardTitles()).toEqual(["Before", "After"]);
  }
  expect(await fails(sandbox, "restore", "missing.db")).toContain("missing.db");
});

for (const [what, spoil, words] of FAULTS) {
  test(`a store that is ${what} is named and left as it was`, async ({ sandbox }) => {
    await succeeds(sandbox, "call", "create_card", '{"title":"Kept"}');
    await succeeds(sandbox, "backup", "copy.db");
    const store = storeOf(sandbox);
    sql(store, "PRAGMA wal_checkpoint(TRUNCATE)");
    spoil(store);
    const bytes = readFileSync(store);
    for (const command of [["up", "--no-open"], ["export"], ["call", "create_card", '{"title":"More"}']]) {
      expect(await fails(sandbox, ...command)).toMatch(words);
      expect(readFileSync(store).equals(bytes), command[0]).toBe(true);
    }
    if (words.test("damaged")) {
      await succeeds(sandbox, "restore", "copy.db");
      expect(await succeeds(sandbox, "export")).toContain("Kept");
    }
  });
}
