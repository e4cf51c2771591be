import type { Locator, Route } from "@playwright/test";
import { button, expect, PHONE, region, test } from "./screen.ts";

async function topOf(locator: Locator): Promise<{ x: number; y: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on screen`);
  return { x: box.x + 40, y: box.y + 12 };
}

test.describe("moving a card", () => {
  test.beforeEach(async ({ nudge, ui }) => {
    for (const title of ["One", "Two", "Three"]) await nudge.addCard(title);
    await expect(ui.titles("Backlog")).toHaveCount(3);
  });

  test("by mouse", async ({ ui, page, nudge }) => {
    await ui.link("Three").dragTo(ui.link("One"), { steps: 4 });
    await ui.link("Two").dragTo(region(page, "Review"), { steps: 4 });
    await expect(ui.titles("Backlog")).toHaveText(["Three", "One"]);
    await expect(ui.titles("Review")).toHaveText(["Two"]);
    await expect.poll(() => nudge.cardTitles()).toEqual(["Three", "One", "Two"]);
    await expect(ui.dialog).toBeHidden();
  });

  test("by keyboard, which keeps its place", async ({ ui, page }) => {
    await ui.link("One").focus();
    for (const key of ["Space", "ArrowDown", "Space"]) await page.keyboard.press(key);
    await expect(ui.titles("Backlog")).toHaveText(["Two", "One", "Three"]);
    await expect(ui.link("One")).toBeFocused();
    for (const key of ["Space", "ArrowRight", "Escape", "Space", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expect(ui.titles("In progress")).toHaveText(["One"]);
    await expect(ui.link("One")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(ui.dialog).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(ui.link("One")).toBeFocused();
  });

  test.describe("on a phone", () => {
    test.use(PHONE);

    test("by a long press", async ({ ui, page, context }) => {
      const touch = await context.newCDPSession(page);
      const [from, to] = [await topOf(ui.card("Three")), await topOf(ui.card("One"))];
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      await expect(page.getByText("Three"), "the card and its lifted copy").toHaveCount(2);
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await expect(ui.titles("Backlog")).toHaveText(["Three", "One", "Two"]);
    });
  });

  test.describe("that is refused", () => {
    test.use({ failsRequests: true });

    test("shows at once, then rolls back with the reason", async ({ ui, page }) => {
      const request = new Promise<Route>((resolve) => page.route("**/move_card", resolve));
      await button(ui.card("Two"), "Card actions").click();
      await page.getByRole("menuitemradio", { name: "Done" }).click();
      await expect(ui.titles("Done")).toHaveText(["Two"]);
      await (await request).fulfill({
        status: 503,
        json: { error: { code: "unavailable", message: "The disk is full." } },
      });
      await expect(ui.titles("Backlog")).toHaveText(["One", "Two", "Three"]);
      await expect(ui.toasts).toContainText("The disk is full.");
    });
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a list that is out of sight is counted, and one press away", async ({ ui, nudge, page }) => {
    await nudge.giveCard("Far away");
    await button(page.getByRole("navigation", { name: "Lists" }), "Review 1").tap();
    await expect(ui.link("Far away")).toBeInViewport();
  });
});

test("a card's title, description and comments can be written", async ({ ui, nudge }) => {
  await nudge.addCard("Draft");
  await ui.open("Draft");
  await ui.dialog.getByRole("textbox", { name: "Title" }).fill("Final");
  await button(ui.dialog, "Add details").click();
  await ui.dialog.getByRole("textbox", { name: "Description" }).fill("Short and kind");
  await button(ui.dialog, "Save").click();
  await ui.dialog.getByRole("textbox", { name: "New comment" }).fill("Looks good");
  await button(ui.dialog, "Comment").click();
  await ui.close();
  await expect(ui.card("Final")).toContainText("Short and kind");
  await expect(ui.card("Final").getByRole("img", { name: "1 comment" })).toBeVisible();
});

test("the home address goes to the board that was open last", async ({ ui, nudge, page }) => {
  const { board } = await nudge.call("create_board", { title: "Garden" });
  await button(ui.page, "Switch board").click();
  await page.getByRole("menuitemradio", { name: "Garden" }).click();
  await expect(page).toHaveTitle("Garden · Nudge");
  await page.goto(nudge.url);
  await expect(page).toHaveURL(`${nudge.url}/boards/${board.id}`);
});
