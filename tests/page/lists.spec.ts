import type { Locator, Page, Route } from "@playwright/test";
import { button, choose, expect, region, test } from "./screen.ts";

const STANDARD = ["Backlog", "In progress", "Review", "Done"];

function listNames(page: Page): Locator {
  return page.getByRole("main").getByRole("region").getByRole("heading");
}

function listMenu(page: Page, list: string): Locator {
  return button(region(page, list), "List actions");
}

test("a board is made and renamed from the switcher", async ({ ui, page, nudge }) => {
  await choose(button(page, "Switch board"), "New board…");
  await page.keyboard.type("Garden");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Garden");
  await expect(listNames(page)).toHaveText(STANDARD);

  await choose(button(page, "Switch board"), "Rename this board…");
  await page.keyboard.type("Orchard");
  await button(ui.dialog, "Rename").click();
  await expect(ui.dialog).toBeHidden();
  await expect(page).toHaveTitle("Orchard · Nudge");
  expect((await nudge.call("list_boards", {})).boards.map(({ title }) => title)).toEqual(["My board", "Orchard"]);
});

test("a list is added, renamed and removed", async ({ ui: { page }, nudge }) => {
  await button(page, "Add a list").click();
  await page.keyboard.type("Idaes");
  await page.keyboard.press("Enter");
  await choose(listMenu(page, "Idaes"), "Rename");
  await page.getByRole("textbox", { name: "List name" }).fill("Ideas");
  await page.keyboard.press("Enter");
  await expect(listMenu(page, "Ideas")).toBeFocused();
  await expect.poll(async () => (await nudge.board()).lists.at(-1)?.title).toBe("Ideas");

  await page.getByRole("heading", { name: "Ideas" }).dblclick();
  await page.keyboard.type(" to forget");
  await page.keyboard.press("Escape");
  await choose(listMenu(page, "Ideas"), "Remove list");
  await expect(listNames(page)).toHaveText(STANDARD);
});

test("lists are reordered by mouse and by menu", async ({ ui: { page }, nudge }) => {
  await page.getByRole("heading", { name: "Backlog" }).dragTo(region(page, "Review"), { steps: 4 });
  await expect(listNames(page)).toHaveText(["In progress", "Review", "Backlog", "Done"]);
  await choose(listMenu(page, "Done"), "Move left");
  const order = ["In progress", "Review", "Done", "Backlog"];
  await expect(listNames(page)).toHaveText(order);
  await expect(listMenu(page, "Done")).toBeFocused();
  await expect.poll(async () => (await nudge.board()).lists.map(({ title }) => title)).toEqual(order);
});

test.describe("when refused", () => {
  test.use({ failsRequests: true });

  test("a list that holds a card stays, with the reason", async ({ ui, page, nudge }) => {
    const { listId } = await nudge.addCard("Keep me");
    const { message } = await nudge.refusal("delete_list", { listId });
    await choose(listMenu(page, "Backlog"), "Remove list");
    await expect(ui.toasts).toContainText(message);
    await expect(ui.titles("Backlog")).toHaveText(["Keep me"]);
  });

  test("a list's move shows at once, then rolls back", async ({ ui, page }) => {
    const request = new Promise<Route>((resolve) => page.route("**/update_list", resolve));
    await choose(listMenu(page, "Backlog"), "Move right");
    await expect(listNames(page).first()).toHaveText("In progress");
    await (await request).abort();
    await expect(listNames(page)).toHaveText(STANDARD);
    await expect(ui.toasts).toContainText("not reachable");
  });
});
