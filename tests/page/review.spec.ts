import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { Repository } from "../support/git-servers.ts";
import { GitHub, REPOSITORY } from "../support/github.ts";
import { button, expect, PHONE, region, script, test } from "./screen.ts";

const LETTER = "Dear Sam,\n\nThe rent is 900 a month.\n\nPlease pay by the first.\n\nKind regards\n";
const MARKUP = "<script>document.title = 'ran'</script><b>bold</b>";
const DONE = { say: "Done." };

function icon(name: string): Buffer {
  return readFileSync(join(import.meta.dirname, "../../ui/public", name));
}

function rowOf(changes: Locator, path: string): Locator {
  return changes.getByRole("listitem").filter({ has: button(changes.page(), path) });
}

/** Presses a button that opens a preview, and returns that. */
async function preview(within: Locator, name: string): Promise<Locator> {
  await button(within, name).click();
  return within.page().getByRole("dialog", { name: /\?$/ });
}

async function confirm(dialog: Locator, name: string): Promise<void> {
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

test("changes are listed, compared, undone around the user's edit, redone and accepted", async ({
  ui,
  nudge,
  sandbox,
  page,
}) => {
  sandbox.write("work/letter.txt", LETTER);
  sandbox.write("work/logo.png", icon("icon-192.png"));
  sandbox.write("work/new-logo.png", icon("icon-full.png"));
  sandbox.write("work/notes.txt", "Call the bank\n");
  const tidy =
    "cat new-logo.png > logo.png; node -e \"fs.renameSync('notes.txt', 'todo.txt'); fs.rmSync('new-logo.png')\"";
  const edits = [
    { write: "letter.txt", content: LETTER.replace("900", "950") },
    { write: "page.html", content: MARKUP },
  ];
  await nudge.giveCard("Tidy up", script(...edits, { shell: tidy }, DONE));
  const changes = region(await ui.open("Tidy up"), "Changes");
  await expect(changes.getByRole("listitem")).toHaveText([
    /letter.txtChanged/,
    /logo.pngChanged/,
    /new-logo.pngRemoved/,
    /page.htmlAdded/,
    /todo.txtRenamed from notes.txt/,
  ]);
  await ui.expectAccessible();

  await button(changes, "letter.txt").click();
  const compared = ui.dialog.filter({ has: button(page, "Next") });
  await expect(compared.getByRole("deletion")).toHaveText("The rent is 900 a month.");
  await expect(compared.getByRole("insertion").locator("mark")).toHaveText("950");
  await ui.expectAccessible();
  await button(compared, "Before").click();
  await expect(compared.locator("pre")).toHaveText(LETTER);
  const [download] = await Promise.all([page.waitForEvent("download"), button(compared, "Download before").click()]);
  expect(download.suggestedFilename()).toBe("letter (before).txt");
  expect(readFileSync(await download.path(), "utf8")).toBe(LETTER);
  await button(compared, "Next").click();
  await expect(compared.getByRole("img", { name: "logo.png, before" })).toHaveJSProperty("naturalWidth", 192);
  await expect(compared.getByRole("img", { name: "logo.png, after" })).toHaveJSProperty("naturalWidth", 512);
  await button(compared, "Next").click();
  await button(compared, "Next").click();
  await expect(compared.getByRole("insertion")).toHaveText(MARKUP);
  await page.keyboard.press("Escape");

  await confirm(await preview(changes, "Undo page.html"), "Undo");
  await expect(rowOf(changes, "page.html")).toContainText("Undone");
  expect(existsSync(join(sandbox.work, "page.html"))).toBe(false);

  sandbox.write("work/letter.txt", sandbox.read("work/letter.txt").replace("Kind regards", "Yours"));
  const undo = await preview(changes, "Undo");
  await expect(region(undo, "What happens")).toContainText("letter.txtIs merged");
  await confirm(undo, "Undo");
  await expect(changes.getByRole("status")).toHaveText("5 undone");
  expect(sandbox.read("work/letter.txt")).toBe(LETTER.replace("Kind regards", "Yours"));
  expect(sandbox.read("work/notes.txt")).toBe("Call the bank\n");

  await confirm(await preview(changes, "Redo"), "Redo");
  expect(sandbox.read("work/letter.txt")).toMatch(/950.*Yours/s);
  await button(changes, "Accept").click();
  await expect(ui.titles("Done")).toHaveText(["Tidy up"]);

  await page.goto(`${nudge.url}/settings`);
  const storage = region(page, "Undo and storage");
  await expect(storage).toContainText(/Snapshots take [1-9]/);
  await confirm(await preview(storage, "Clean up"), "Remove snapshots");
  const [{ job }] = await nudge.cards();
  expect(await nudge.call("get_job_changes", { jobId: job?.id ?? "" })).toMatchObject({ available: false });
});

test.describe("on a phone's screen", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("a clash leaves the folder alone until the user has chosen", async ({ ui, nudge, sandbox, mock }) => {
    sandbox.write("work/letter.txt", LETTER);
    const raise = { write: "letter.txt", content: LETTER.replace("900", "950") };
    await nudge.giveCard("Raise the rent", script(raise, { wait: "edited" }, DONE));
    await mock.reached("edited");
    sandbox.write("work/letter.txt", LETTER.replace("900", "920"));
    mock.open("edited");
    const card = await ui.open("Raise the rent");
    await expect(button(card, "Have the agent redo it on top")).toBeVisible();
    const changes = region(card, "Changes");
    await expect(changes.getByRole("status")).toHaveText("1 held back");

    const keep = await preview(changes, "Keep");
    await expect(keep.getByRole("radiogroup", { name: "letter.txt" })).toBeVisible();
    await expect(button(keep, "Keep")).toBeDisabled();
    await ui.expectAccessible();
    expect(sandbox.read("work/letter.txt")).toContain("920");
    await keep.getByRole("radio", { name: "Use the agent’s version" }).check();
    await confirm(keep, "Keep");
    expect(sandbox.read("work/letter.txt")).toBe(raise.content);

    sandbox.write("work/letter.txt", LETTER.replace("900", "975"));
    const undo = await preview(changes, "Undo");
    await undo.getByRole("radio", { name: "Leave it as it is now" }).check();
    await confirm(undo, "Undo");
    expect(sandbox.read("work/letter.txt")).toContain("975");
  });
});

test("a stopped job's many changes are paged, and can be discarded", async ({ ui, nudge, sandbox, mock }) => {
  const shell = "i=100; while [ $i -lt 160 ]; do echo $i > $i.txt; i=$((i + 1)); done";
  await nudge.giveCard("Number them", script({ shell }, { wait: "written" }));
  await mock.reached("written");
  const card = await ui.open("Number them");
  await button(card, "Stop").click();
  const changes = region(card, "Changes");
  await expect(changes.getByRole("status")).toHaveText("60 held back");
  await button(changes, "Show more files").click();
  await expect(changes.getByRole("listitem")).toHaveCount(60);
  await confirm(await preview(changes, "Discard"), "Discard for good");
  await expect(button(card, "Keep")).toBeHidden();
  expect(existsSync(join(sandbox.work, "100.txt"))).toBe(false);
});

test("in a repository, the job's changes are committed and reverted, and the user's are left alone", async ({
  ui,
  nudge,
  sandbox,
  mock,
}) => {
  const repository = new Repository(sandbox);
  repository.git("commit", "--allow-empty", "-m", "Start");
  await nudge.giveCard("Add a greeting", script({ write: "hello.txt", content: "Hello\n" }, { wait: "mine" }, DONE));
  await mock.reached("mine");
  sandbox.write("work/mine.txt", "Mine\n");
  mock.open("mine");
  const changes = region(await ui.open("Add a greeting"), "Changes");
  await expect(rowOf(changes, "mine.txt")).toContainText("Possibly yours");

  await button(changes, "Commit").click();
  await expect(region(changes, "Commits")).toContainText("Add a greeting");
  expect(repository.git("show", "--name-only", "--format=%s")).toBe("Add a greeting\n\nhello.txt");

  const undo = await preview(changes, "Undo");
  await expect(undo).toContainText("Undo leaves 1 commit in the history");
  await expect(region(undo, "What happens").getByRole("listitem")).toHaveText([/hello.txt/]);
  await region(undo, "Left alone").getByRole("checkbox", { name: "mine.txt" }).check();
  await expect(region(undo, "What happens").getByRole("listitem")).toHaveText([/hello.txt/, /mine.txt/]);
  await ui.expectAccessible();
  await confirm(undo, "Cancel");

  await confirm(await preview(changes, "Revert"), "Revert commits");
  await expect(region(changes, "Commits")).toContainText("reverted");
  expect(repository.git("ls-files")).toBe("");
  expect(sandbox.read("work/mine.txt")).toBe("Mine\n");
});

test("a pull request is opened from the card", async ({ ui, nudge, sandbox }) => {
  const repository = new Repository(sandbox);
  repository.git("commit", "--allow-empty", "-m", "Start");
  // Git runs confined, so what it pushes to has to lie in the folder.
  const remote = join(sandbox.work, ".git/remote.git");
  repository.git("clone", "--bare", ".", remote);
  repository.git("remote", "add", "origin", `https://github.com/${REPOSITORY}.git`);
  repository.git("remote", "set-url", "--push", "origin", remote);
  const github = await new GitHub().start(sandbox);
  try {
    await nudge.giveCard("Add a greeting", script({ write: "hello.txt", content: "Hello\n" }, DONE));
    const changes = region(await ui.open("Add a greeting"), "Changes");
    await button(changes, "Pull request").click();
    await confirm(ui.page.getByRole("dialog", { name: "Open a pull request" }), "Push and open");
    await expect(changes.getByRole("link")).toHaveAttribute("href", `https://github.com/${REPOSITORY}/pull/1`);
    expect(github.pullRequests).toMatchObject([{ title: "Add a greeting" }]);
  } finally {
    github.stop();
  }
});

test("folders are left out of undo, or it is turned off", async ({ ui, nudge, sandbox, page }) => {
  sandbox.folder("work/Videos");
  await page.goto(`${nudge.url}/settings`);
  const storage = region(page, "Undo and storage");
  await button(storage, "Change undo in work").click();
  await ui.dialog.getByRole("checkbox", { name: "Videos" }).check();
  await ui.expectAccessible();
  await confirm(ui.dialog, "Save");
  await expect(storage).toContainText("Undo is on, except in Videos");
  await button(storage, "Change undo in work").click();
  await ui.dialog.getByRole("checkbox", { name: "Keep snapshots" }).uncheck();
  await confirm(ui.dialog, "Turn undo off");
  await expect(storage).toContainText("Undo is off");
});
