import { existsSync } from "node:fs";
import { join } from "node:path";
import { Mock } from "../support/mock.ts";
import { button, choose, expect, openPaired, region, Screen, test } from "./screen.ts";

test("past chats are searched, renamed and deleted, and another page follows", async ({ ui, nudge, page, browser }) => {
  for (const text of ["Plan the party", "Sort my taxes"]) await nudge.converse(await nudge.openChat(), text);
  const other = new Screen(await browser.newPage());
  await openPaired(other.page, nudge);
  await button(region(other.chat, "Recent chats"), "Plan the party").click();

  await button(ui.chat, "Past chats").click();
  const history = page.getByRole("dialog", { name: "Past chats" });
  await expect(history.getByRole("listitem")).toHaveText([/^Sort my taxes.*Mock · work/, /^Plan the party/]);
  await ui.expectAccessible();
  await page.keyboard.type("party");
  await expect(history.getByRole("listitem")).toHaveCount(1);

  await choose(button(history, "More for Plan the party"), "Rename");
  await page.keyboard.type("Birthday\n");
  await expect(other.chat.getByRole("heading", { name: "Birthday" })).toBeVisible();
  await choose(button(history, "More for Birthday"), "Delete");
  await button(page, "Delete the chat").click();
  await expect(history).toContainText("No chat found");
  await expect(region(other.chat, "Recent chats").getByRole("button")).toHaveText(["Sort my taxes"]);
  await other.page.close();
});

test("changing agent, model or effort starts a new chat, and an old chat has its own", async ({
  ui,
  nudge,
  mock,
  sandbox,
  page,
}) => {
  new Mock(sandbox, "second", { name: "Second" }).install();
  await nudge.call("check_agents", {});
  mock.when("Who", { say: "$MODEL at $EFFORT" });
  const transcript = region(ui.chat, "Transcript");
  const agent = ui.chat.getByRole("button", { name: /^Chat with/ });
  await nudge.checkedAgent("mock");
  await choose(agent, "Swift");
  await choose(button(ui.chat, "Effort"), "Low");
  await ui.say("Who are you?");
  await expect(transcript).toContainText("swift at low");

  await ui.chat.getByRole("textbox").fill("Who now?");
  await choose(button(ui.chat, "Effort: Low"), "High");
  await expect(transcript).toBeHidden();
  await button(ui.chat, "Send").click();
  await expect(transcript).toContainText("swift at high");

  await nudge.checkedAgent("second");
  await choose(agent, "Second");
  await page.keyboard.press("Escape");
  await expect(agent).toHaveText("Chat with Second");
  await button(ui.chat, "Who are you?").click();
  await page.reload();
  await expect(agent).toHaveText("Chat with Mock · Swift");
  await expect(button(ui.chat, "Effort: Low")).toBeVisible();
});

test("new chats start with the agent that --provider names", async ({ nudge, sandbox, page }) => {
  new Mock(sandbox, "second", { name: "Second" }).install();
  nudge.args.push("--provider", "second");
  await nudge.restart();
  await nudge.checkedAgent("mock");
  await openPaired(page, nudge);
  await expect(button(page, "Chat with Second")).toBeVisible();
});

test.describe("with a path that cannot be opened", () => {
  test.use({ failsRequests: true });

  test("the folder button browses, filters and makes folders, for new chats only", async ({
    ui,
    nudge,
    sandbox,
    page,
  }) => {
    for (let number = 0; number <= 1000; number++) sandbox.folder(`work/photos/${number}`);
    const folder = ui.chat.getByRole("button", { name: /^Chat folder/ });
    const listed = ui.dialog.getByRole("list", { name: "Folders" });
    await ui.say("In the first folder");
    await expect(ui.chat).toContainText("Echo:");

    await folder.click();
    await ui.dialog.getByRole("textbox", { name: "Folder path" }).fill(join(sandbox.root, "gone"));
    await page.keyboard.press("Enter");
    await expect(ui.dialog.locator(".callout")).toContainText("gone");
    await ui.expectAccessible();
    await button(listed, "photos").click();
    await expect(listed).toContainText("Only the first 1,000");
    await ui.dialog.getByRole("textbox", { name: "Filter folders" }).fill("999");
    await expect(listed).toHaveText("999");
    await button(ui.dialog.getByRole("navigation", { name: "Parent folders" }), "work").click();
    await button(ui.dialog, "New folder").click();
    await page.keyboard.type("Holiday\n");
    await expect(listed).toHaveText("There are no folders inside this one.");
    await button(ui.dialog, "Use this folder").click();

    await expect(folder).toHaveText("Holiday");
    await ui.say("In the second folder");
    await expect(ui.chat).toContainText("Echo:");
    const holiday = join(sandbox.work, "Holiday");
    expect(existsSync(holiday)).toBe(true);
    expect((await nudge.call("list_chats", {})).chats).toMatchObject([{ workspace: holiday }, {}]);
    expect((await nudge.call("get_computer", {})).computer.workspace?.path).toBe(sandbox.work);

    await button(ui.chat, "New chat").click();
    await button(ui.chat, "In the first folder").click();
    await expect(folder).toHaveText("work");
    await folder.click();
    await expect(ui.dialog.getByRole("navigation", { name: "Recent folders" })).toContainText("Holiday");
  });
});
