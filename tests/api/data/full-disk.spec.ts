import { rmSync, writeFileSync } from "node:fs";
import { Nudge } from "../../support/nudge.ts";
import { onSmallDisk } from "../../support/small-disk.ts";
import { expect, test, verdict } from "../board-fixtures.ts";

const DISK_BYTES = 8 << 20;

test("a full disk is named, loses nothing, and work goes on once there is room", async ({ sandbox }) => {
  test.skip(process.platform !== "linux", "The small disk is a tmpfs in a mount namespace.");
  onSmallDisk(sandbox, "nudge", DISK_BYTES);
  const nudge = await new Nudge(sandbox).start();
  const card = await nudge.addCard("Before", "Kept");

  const filler = `/proc/${nudge.runs[0].process.pid}/root${sandbox.nudgeHome}/filler`;
  expect(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES))).toThrow(/ENOSPC/);
  const description = "Many words. ".repeat(80_000);
  const data = Buffer.from(`Title,Description\nImported,${description}\n`).toString("base64");
  const writes = [
    () => nudge.addCard("Too much", description),
    () => nudge.call("update_card", { cardId: card.id, description }),
    () => nudge.call("import_file", { fileName: "more.csv", data }),
    () => nudge.call("create_backup", {}),
  ];
  for (const write of writes) expect.soft(await verdict(write()), `${write}`).toMatch(/503.*disk is full.*Free/);
  expect(await nudge.cardTitles()).toEqual(["Before"]);

  rmSync(filler);
  await nudge.addCard("After");
  expect(await nudge.cardTitles()).toEqual(["Before", "After"]);
  expect((await nudge.call("get_card", { cardId: card.id })).card.description).toBe("Kept");
  expect((await nudge.call("list_boards", {})).boards).toHaveLength(1);
  const asked = (await nudge.call("list_backups", {})).backups.filter(({ reason }) => reason === "asked");
  expect(asked, "no half-written backup is offered").toEqual([]);
  await nudge.stop();
});
