import { WebView } from "../support/desktop/web-view.ts";
import { FOLDER_DIALOG } from "../support/desktop/windows.ts";
import { expect } from "../support/fixtures.ts";
import { expectMainJobDone, MAIN_JOB } from "../support/main-job.ts";
import { test } from "./desktop.ts";

const TITLE = "Write a greeting";
const inList = (list: string) => `//section[@aria-label="${list}"]//*[text()="${TITLE}"]`;

test("in the app's window: choose a folder, hand over a card, and hear that it is done", async ({
  app,
  session,
  tray,
  windows,
  mock,
  sandbox,
}) => {
  mock.when(TITLE, { wait: "go" }, ...MAIN_JOB);
  sandbox.write("home/.config/gtk-3.0/bookmarks", `file://${sandbox.work}\n`);
  const page = await WebView.launch(session);
  await app.connect();

  await page.press("Choose a folder");
  await windows.chooseBookmarkedFolder();
  await expect.poll(async () => (await app.call("get_computer", {})).computer.workspace?.path).toBe(sandbox.work);

  await page.press("Write a card");
  await page.type(TITLE);
  await page.press("Give to agent");
  await page.find(inList("In progress"));
  const [job] = (await app.call("list_jobs", {})).jobs;
  await windows.minimize("Nudge");
  mock.open("go");
  await expectMainJobDone(app, sandbox, job.id);
  await expect.poll(() => session.notifications()).toEqual([expect.stringContaining(TITLE)]);
  await tray.choose("Open board");
  await page.find(inList("Review"));
  await tray.choose("Quit");
  await expect.poll(() => app.running(/nudge-desktop/)).toEqual([]);
});

test("cancelling the folder dialog chooses nothing", async ({ app, windows }) => {
  await app.start("--hidden");
  const picked = app.call("pick_folder", {});
  await windows.focus(FOLDER_DIALOG);
  // A key pressed the instant the dialog appears can be lost.
  await expect.poll(() => windows.xdotool("key", "Escape").then(() => windows.titles())).toEqual([]);
  expect(await picked).toEqual({ path: null });
});
