import { expect, script } from "../support/fixtures.ts";
import { test } from "./desktop.ts";

test("a plain launch opens the board, with the menu in the tray", async ({ app, tray, windows }) => {
  await app.start();
  await expect.poll(() => windows.titles()).toEqual(["Nudge"]);
  expect(await tray.items()).toMatchObject([
    { label: "Open Nudge", enabled: true },
    { label: "Open board", enabled: true },
    { enabled: false },
    { label: "Pause", checked: false },
    { label: "Quit", enabled: true },
  ]);
  expect((await app.call("get_computer", {})).computer.desktop).toBe(true);
});

test("--hidden shows only the tray icon, whose menu opens the panel and the board", async ({ app, tray, windows }) => {
  await app.start("--hidden");
  await tray.item("Open Nudge");
  expect(await windows.titles()).toEqual([]);
  expect(app.running(/WebKit/)).toEqual([]);
  await windows.clickFirstTrayItem();
  await expect.poll(() => windows.titles()).toEqual(["Nudge panel"]);
  await tray.choose("Open board");
  await expect.poll(() => windows.titles()).toEqual(["Nudge", "Nudge panel"]);
});

test("Pause holds new jobs, and the menu lists those that run", async ({ app, tray, mock, sandbox }) => {
  await app.start("--hidden");
  await app.call("set_workspace", { path: sandbox.work });
  const idle = await tray.labels();
  await tray.choose("Pause");
  await expect.poll(async () => (await app.call("get_computer", {})).computer.paused).toBe(true);
  const { id } = await app.giveCard("Sort the photos", script({ wait: "end" }, { say: "Sorted." }));
  await app.checkedAgent("mock");
  expect(await app.job(id)).toMatchObject({ state: "queued" });

  await app.call("set_paused", { paused: false });
  await tray.item("Sort the photos");
  expect(await tray.item("Pause")).toMatchObject({ checked: false });
  mock.open("end");
  await app.waitForJob(id, "succeeded");
  await tray.item("1 card needs you");
  await app.call("accept_job", { jobId: id });
  await expect.poll(() => tray.labels()).toEqual(idle);
});
