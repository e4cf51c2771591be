import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { button, expect, PHONE, region, test } from "./screen.ts";

const TRELLO = join(import.meta.dirname, "../fixtures/trello.json");

test.use({ failsRequests: true });
test.beforeEach(({ ui }) => ui.link("Settings").click());

async function choose(page: Page, path: string): Promise<Locator> {
  const topic = region(page, "Import");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(topic, "Choose a file").click()]);
  await chooser.setFiles(path);
  return topic;
}

test("the profile is saved, and a refusal keeps what was typed", async ({ nudge, page }) => {
  const profile = region(page, "Profile");
  const field = (name: string) => profile.getByRole("textbox", { name, exact: true });
  await field("Name").fill("Board owner");
  await field("Username").fill("owner");
  await field("Email").fill("not an address");
  await button(profile, "Save profile").click();
  await expect(profile).toContainText((await nudge.refusal("update_profile", { email: "not an address" })).message);

  await field("Email").fill("owner@example.com");
  await field("Email").press("Enter");
  await expect(profile).toContainText("Your profile is saved.");
  const saved = { displayName: "Board owner", username: "owner", email: "owner@example.com" };
  expect((await nudge.call("whoami", {})).user).toMatchObject(saved);
  await field("Email").clear();
  await button(profile, "Save profile").click();
  await expect.poll(() => nudge.call("whoami", {})).toMatchObject({ user: { email: null } });
});

test("an app is connected with one press, and asks for its restart", async ({ page, sandbox }) => {
  const cursor = region(page, "Connected apps").getByRole("listitem").filter({ hasText: "Cursor" });
  await button(cursor, "Connect Cursor").click();
  await expect(cursor).toContainText("Restart Cursor");
  await expect(cursor).toContainText("Connected");
  expect(JSON.parse(sandbox.read("home/.cursor/mcp.json")).mcpServers).toHaveProperty("nudge");
});

test("a Trello export is previewed, imported and opened", async ({ nudge, page }) => {
  const file = { fileName: "trello.json", data: readFileSync(TRELLO, "base64"), preview: true };
  const { boards, leftOut } = await nudge.call("import_file", file);
  const topic = await choose(page, TRELLO);
  expect(leftOut).not.toEqual([]);
  const lists = boards[0].lists.map(({ title, cards }) => new RegExp(`^${title}.*${cards} card`));
  await expect(topic.getByRole("listitem")).toHaveText([...lists, ...leftOut]);
  expect((await nudge.call("list_boards", {})).boards).toHaveLength(1);

  await page.route("**/import_file", async (route) => {
    await expect(topic.getByRole("progressbar", { name: "Importing trello.json" })).toBeVisible();
    await route.continue();
  });
  await topic.getByRole("button", { name: /^Import \d+ cards/ }).click();
  await topic.getByRole("link", { name: `Open ${boards[0].title}` }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(boards[0].title);
});

test("dates that can be read two ways are asked about", async ({ nudge, page, sandbox }) => {
  const topic = await choose(page, sandbox.write("trip.csv", "Title,Due date\nPack,03/04/2027\n"));
  await button(topic, "Day first: 3 April").click();
  await button(topic, "Import 1 card").click();
  await expect(topic).toContainText("Imported 1 card.");
  expect((await nudge.call("search_cards", { query: "Pack" })).cards).toMatchObject([{ dueDate: "2027-04-03" }]);
});

test("a file that is too large is never sent, and a broken one is explained", async ({ nudge, page, sandbox }) => {
  const sent: string[] = [];
  page.on("request", (request) => request.url().endsWith("/import_file") && sent.push(request.url()));
  const huge = sandbox.write("huge.json", "");
  truncateSync(huge, 200 * 2 ** 20 + 1);
  const topic = await choose(page, huge);
  await expect(topic).toContainText("larger than the limit of 200 MiB");
  expect(sent).toEqual([]);

  const { message } = await nudge.refusal("import_file", { fileName: "cut.json", data: btoa('{"cards": [') });
  await choose(page, sandbox.write("cut.json", '{"cards": ['));
  await expect(topic).toContainText(message);
});

test("boards download as JSON and CSV", async ({ nudge, page }) => {
  await nudge.addCard("Crème brûlée");
  for (const format of ["json", "csv"] as const) {
    const pressed = button(page, `Download ${format.toUpperCase()}`).click();
    const [download] = await Promise.all([page.waitForEvent("download"), pressed]);
    expect(download.suggestedFilename()).toBe((await nudge.call("export_boards", { format })).fileName);
    expect(readFileSync(await download.path(), "utf8")).toContain("Crème brûlée");
  }
});

test("a backup is made and restored, and the restore can be taken back", async ({ nudge, page, ui }) => {
  const restore = async (reason: string) => {
    await region(page, "Backups").getByRole("listitem").filter({ hasText: reason }).getByRole("button").click();
    await expect(ui.dialog).toContainText(/is lost.*Before a restore/);
    await button(ui.dialog, "Replace my boards").click();
    await expect(ui.dialog).toBeHidden();
  };
  await nudge.addCard("Early");
  await button(page, "Back up now").click();
  await expect(region(page, "Backups")).toContainText("Backed up to");
  await nudge.addCard("Late");

  await restore("Made by you");
  expect(await nudge.cardTitles()).toEqual(["Early"]);
  await restore("Before a restore");
  await page.goBack();
  await expect(ui.titles("Backlog")).toHaveText(["Early", "Late"]);
});

test("another file is restored by its path, or by the tray app's dialog", async ({ nudge, page, sandbox, ui }) => {
  const path = join(sandbox.work, "copy.db");
  await nudge.call("create_backup", { path });
  await nudge.addCard("Late");
  const wrong = sandbox.write("notes.txt", "Not a backup");
  await button(page, "Restore from another file").click();
  await page.getByRole("textbox", { name: "Path of the backup" }).fill(wrong);
  await button(page, "Restore").click();
  await button(ui.dialog, "Replace my boards").click();
  await expect(ui.toasts).toContainText((await nudge.refusal("restore_backup", { path: wrong })).message);
  expect(await nudge.cardTitles()).toEqual(["Late"]);

  await page.addInitScript("window.nudgeWindow = 'board'");
  await page.route("**/pick_folder", (route) =>
    route.fulfill({ json: { path: route.request().postDataJSON().file ? path : null } }),
  );
  await page.reload();
  await button(page, "Restore from another file").click();
  await button(page.getByRole("dialog", { name: "Restore from copy.db?" }), "Replace my boards").click();
  await expect(region(page, "Backups")).toContainText("Restored from copy.db.");
  expect(await nudge.cardTitles()).toEqual([]);
});

for (const [width, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${width}, ${colorScheme}`, () => {
      test.use({ ...device, colorScheme, reducedMotion: "reduce" });

      test("the settings are accessible", async ({ page, ui }) => {
        await button(page, "Connect Cursor").click();
        await button(page, "Back up now").click();
        await expect(await choose(page, TRELLO)).toContainText("left out");
        await ui.expectAccessible();
      });
    });
  }
}
