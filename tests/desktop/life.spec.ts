import { expect, script } from "../support/fixtures.ts";
import { test } from "./desktop.ts";

const OURS = /nudge-desktop|WebKit|mock-agent|tail -f/;

test("closing the window frees the web view and leaves the tray running", async ({ app, tray, windows }) => {
  const run = await app.start();
  await expect.poll(() => app.running(/WebKitWebProcess/)).not.toEqual([]);
  await windows.close("Nudge");
  await expect.poll(() => app.running(/WebKitWebProcess/)).toEqual([]);
  expect(await windows.titles()).toEqual([]);
  await tray.choose("Open board");
  await windows.find("Nudge");
  expect(run.running).toBe(true);
});

test("a second launch ends and raises the first", async ({ app, windows }) => {
  const first = await app.start("--hidden");
  for (const _ of ["with no window", "with the window minimized"]) {
    expect(await app.launch().exited).toMatchObject({ code: 0 });
    await expect.poll(() => windows.activeTitle()).toBe("Nudge");
    await expect.poll(() => windows.titles()).toEqual(["Nudge"]);
    await windows.minimize("Nudge");
  }
  expect(first.running).toBe(true);
});

test("Quit with nothing running does not ask", async ({ app, tray }) => {
  const run = await app.start();
  await tray.choose("Quit");
  expect(await run.exited).toMatchObject({ code: 0 });
  await expect.poll(() => app.running(OURS)).toEqual([]);
});

test("Quit asks while work runs, leaves no process, and all is there after a restart", async ({
  app,
  tray,
  windows,
  mock,
  sandbox,
}) => {
  const run = await app.start();
  await app.call("set_workspace", { path: sandbox.work });
  const chat = await app.converse(await app.openChat(), script({ say: "Hello." }));
  const job = await app.giveCard("Long work", script({ shell: "tail -f /dev/null", unless: "back" }, { say: "Done." }));
  await expect.poll(() => app.running(/^tail -f/)).toHaveLength(1);

  await tray.choose("Quit");
  await windows.answer("Quit Nudge?", "right");
  await expect.poll(() => windows.titles()).toEqual(["Nudge"]);
  expect(await app.job(job.id)).toMatchObject({ state: "running", stopping: false });

  await tray.choose("Quit");
  await windows.answer("Quit Nudge?", "left");
  expect(await run.exited).toMatchObject({ code: 0 });
  await expect.poll(() => app.running(OURS)).toEqual([]);

  mock.open("back");
  await app.start("--hidden");
  expect(await app.waitForJob(job.id, "succeeded")).toMatchObject({ folder: sandbox.work, answer: "Done." });
  expect(await app.listOf(job.cardId)).toBe("Review");
  expect((await app.waitForChat(chat.id)).messages).toEqual(chat.messages);
});

test.describe("on a desktop with no tray", () => {
  test.use({ withTray: false });

  for (const args of [[], ["--hidden"]]) {
    test(`the window opens, and closing it quits (${args[0] ?? "plain launch"})`, async ({ app, windows }) => {
      const run = await app.start(...args);
      await windows.close("Nudge");
      expect(await run.exited).toMatchObject({ code: 0 });
    });
  }
});
