import type { Locator, Page } from "@playwright/test";
import type { Client } from "../support/client.ts";
import { button, expect, openPaired, PHONE, region, Screen, test } from "./screen.ts";

const stored = (client: Client, cardId: string) =>
  expect.poll(async () => (await client.call("get_card", { cardId })).card);

function property(page: Page, name: string): Locator {
  return page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${name}`) });
}

async function pick(page: Page, name: string): Promise<Locator> {
  await property(page, name).click();
  return page.getByRole("dialog", { name, exact: true });
}

test("icon, priority, due date, assignee and the tick are set and cleared", async ({ ui, nudge, page }) => {
  const { id } = await nudge.addCard("Trip");
  const card = await ui.open("Trip");
  await button(card, "Add an icon").click();
  await button(card, "🚀").click();
  await property(page, "Priority").click();
  await page.getByRole("menuitemradio", { name: "High" }).click();
  await (await pick(page, "Due date")).getByLabel("Day").fill("2031-03-09");
  await page.keyboard.press("Enter");
  await (await pick(page, "Assigned to")).getByRole("checkbox", { name: "You" }).check();
  await page.keyboard.press("Escape");
  await expect(property(page, "Assigned to")).toBeFocused();
  await card.getByRole("checkbox", { name: "Completed" }).check();
  const assigneeIds = [(await nudge.call("whoami", {})).user.id];
  await stored(nudge, id).toMatchObject({ icon: "🚀", priority: "high", dueDate: "2031-03-09", assigneeIds });
  await stored(nudge, id).toMatchObject({ completed: true });

  await button(card, "Change icon 🚀").click();
  await button(card, "Remove icon").click();
  await property(page, "Priority").click();
  await page.getByRole("menuitemradio", { name: "No priority" }).click();
  await button(await pick(page, "Due date"), "Remove due date").click();
  await (await pick(page, "Assigned to")).getByRole("checkbox").uncheck();
  await stored(nudge, id).toMatchObject({ icon: null, priority: null, dueDate: null, assigneeIds: [] });
});

test("a label is made, renamed, recoloured, taken off and deleted", async ({ ui, nudge, page }) => {
  const { id } = await nudge.addCard("Trip");
  await ui.open("Trip");
  const labels = await pick(page, "Labels");
  await button(labels, "New label").click();
  await page.keyboard.type("Hom\n");
  await expect(labels.getByRole("checkbox", { name: "Hom" })).toBeChecked();
  await button(labels, "Edit Hom").click();
  await labels.getByLabel("Label name").fill("Home");
  await labels.getByRole("radio", { name: "teal" }).check();
  await button(labels, "Save").click();
  await expect(property(page, "Labels")).toContainText("Home");
  const [label] = (await nudge.board()).labels;
  expect(label).toMatchObject({ title: "Home", color: "teal" });
  await stored(nudge, id).toMatchObject({ labelIds: [label.id] });

  await labels.getByRole("checkbox", { name: "Home" }).uncheck();
  await stored(nudge, id).toMatchObject({ labelIds: [] });
  await button(labels, "Edit Home").click();
  await button(labels, "Delete").click();
  await button(labels, "Delete from all cards").click();
  await expect(labels).toContainText("no labels yet");
});

test("a due date is the same day 25 hours of time zones apart", async ({ browser, nudge }) => {
  const { id } = await nudge.addCard("Trip");
  const pages: Page[] = [];
  for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const page = await browser.newPage({ timezoneId, locale: "en-US" });
    await openPaired(page, nudge);
    await new Screen(page).open("Trip");
    pages.push(page);
  }
  for (const [writer, dueDate, shown] of [
    [pages[0], "2041-01-01", "Jan 1, 2041"],
    [pages[1], "2041-12-31", "Dec 31, 2041"],
  ] as const) {
    await (await pick(writer, "Due date")).getByLabel("Day").fill(dueDate);
    await button(writer, "Set").click();
    await stored(nudge, id).toMatchObject({ dueDate });
    for (const page of pages) await expect(property(page, "Due date")).toContainText(shown);
  }
  await expect((await pick(pages[0], "Due date")).getByLabel("Day")).toHaveValue("2041-12-31");
  for (const page of pages) await page.close();
});

test("subtasks are added, ticked and opened, and lead back", async ({ ui, nudge, page }) => {
  const { id } = await nudge.addCard("Trip");
  const subtasks = region(await ui.open("Trip"), "Subtasks");
  await button(subtasks, "Add subtask").click();
  for (const title of ["Pack", "Book"]) {
    await page.keyboard.type(`${title}\n`);
    await expect(subtasks.getByRole("link", { name: title })).toBeVisible();
  }
  await subtasks.getByRole("checkbox", { name: "Pack" }).check();
  await expect(subtasks).toContainText("1 of 2");
  await stored(nudge, id).toMatchObject({ subtasks: { done: 1, total: 2 } });
  await subtasks.getByRole("link", { name: "Book" }).click();
  await page.reload();
  await page.getByRole("dialog", { name: "Book" }).getByRole("link", { name: "Subtask of Trip" }).click();
  await expect(subtasks.getByRole("link")).toHaveText(["Pack", "Book"]);
});

test("a mention is completed by keyboard or by pointer", async ({ ui, nudge, page }) => {
  await nudge.call("update_profile", { displayName: "Board Owner", username: "owner" });
  const { id: cardId } = await nudge.addCard("Trip");
  const card = await ui.open("Trip");
  const field = card.getByLabel("New comment");
  const option = card.getByRole("option", { name: "Board Owner @owner" });
  await field.pressSequentially("Mail a@o");
  await expect(option).toBeHidden();
  await field.pressSequentially(" or @bo");
  await expect(field).toHaveAttribute("aria-activedescendant", `${await option.getAttribute("id")}`);
  await page.keyboard.press("Enter");
  await page.keyboard.type("and @");
  await option.click();
  await page.keyboard.type("not @o");
  await page.keyboard.press("Escape");
  await expect(option).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(region(card, "Comments").getByRole("article")).toBeVisible();
  const { comments } = await nudge.call("list_comments", { cardId });
  expect(comments.map(({ body }) => body)).toEqual(["Mail a@o or @owner and @owner not @o"]);
});

test("activity names the person, and the agent that acted for them", async ({ ui, nudge, mcp }) => {
  const { id: cardId } = await nudge.addCard("Trip");
  const activity = region(await ui.open("Trip"), "Activity");
  await button(activity, "Activity").click();
  await expect(activity.getByRole("listitem")).toHaveText([/^You /]);
  const listId = (await nudge.board()).lists[2].id;
  await (await mcp.stdio()).call("move_card", { cardId, listId });
  await expect(activity.getByRole("listitem")).toHaveText([/^Test client, for you, moved it to Review/, /^You /]);
});

test.describe("with requests that are refused", () => {
  test.use({ failsRequests: true, permissions: ["clipboard-read", "clipboard-write"] });

  test("a deleted card comes back by Undo, or from its copied link", async ({ ui, nudge, page }) => {
    await nudge.addCard("Trip");
    await button(await ui.open("Trip"), "Delete card").click();
    await expect(ui.link("Trip")).toBeHidden();
    await button(ui.toasts, "Undo").click();
    await button(await ui.open("Trip"), "Copy link").click();
    await expect(ui.toasts).toContainText("Link copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await button(ui.dialog, "Delete card").click();
    await expect(ui.toasts).toContainText("Moved to the trash");

    await page.goto(link);
    await expect(ui.dialog).toContainText("This card is in the trash");
    await button(ui.dialog, "Restore").click();
    await expect(button(ui.dialog, "Add details")).toBeVisible();
    expect(await nudge.cardTitles()).toEqual(["Trip"]);
  });

  test("an icon that is no emoji rolls back with a message", async ({ ui, nudge }) => {
    await nudge.addCard("Trip");
    const card = await ui.open("Trip");
    await button(card, "Add an icon").click();
    await card.getByLabel("Any other emoji").fill("rocket ship");
    await button(card, "Use").click();
    await expect(ui.toasts).toContainText("emoji");
    await expect(button(card, "Add an icon")).toBeVisible();
  });
});

for (const [width, device, colorScheme] of [
  ["desktop", {}, "light"],
  ["phone", PHONE, "dark"],
] as const) {
  test.describe(`${width}, ${colorScheme}`, () => {
    test.use({ ...device, colorScheme, reducedMotion: "reduce", failsRequests: true });

    test("the opened card has no serious accessibility problem", async ({ ui, nudge, page }) => {
      test.slow();
      const { id: cardId, boardId } = await nudge.addCard("Trip", "## Plan\n\n- [x] Ask\n- [ ] Go");
      const { label } = await nudge.call("create_label", { boardId, title: "Home", color: "yellow" });
      const fields = { labelIds: [label.id], priority: "urgent", dueDate: "2020-01-01", assigneeIds: ["me"] };
      await nudge.call("update_card", { cardId, ...fields });
      await nudge.call("create_card", { title: "Pack", parentCardId: cardId });
      const card = await ui.open("Trip");
      await button(card, "Activity").click();
      await card.getByLabel("New comment").pressSequentially("@");
      await ui.expectAccessible();
      await button(card, "Edit").click();
      await expect(card.getByRole("toolbar")).toBeVisible();
      await button(await pick(page, "Labels"), "Edit Home").click();
      await ui.expectAccessible();
      await page.keyboard.press("Escape");
      await nudge.call("update_card", { cardId, description: "Theirs" });
      await button(card, "Save").click();
      await expect(region(card, "Their version")).toBeVisible();
      await pick(page, "Due date");
      await ui.expectAccessible();
    });
  });
}
