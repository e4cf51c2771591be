import type { Page } from "@playwright/test";
import { button, expect, region, Screen, test } from "./screen.ts";

test("changes made over stdio show at once, in an open card too", async ({ ui, mcp }) => {
  const client = await mcp.stdio();
  const cardId = (await client.call("create_card", { title: "From outside" })).card.id;
  const card = await ui.open("From outside");
  await client.call("update_card", { cardId, description: "With **details**" });
  await client.call("add_comment", { cardId, body: "And a remark" });
  await expect(region(card, "Description").getByRole("strong")).toHaveText("details");
  await expect(region(card, "Comments")).toContainText("And a remark");
});

test.describe("across a restart", () => {
  test.use({ failsRequests: true });

  test("the page says so, keeps drafts, and reconnects to everything", async ({ ui, nudge, page }) => {
    await ui.give("Before");
    await expect(ui.titles("Review")).toHaveText(["Before"]);
    await ui.say("Remember me");
    await expect(ui.chat).toContainText("1,050 tokens");

    await nudge.stop();
    await expect(page.getByText("Paired, not reachable")).toBeVisible();
    const field = await ui.write("During");
    await field.press("Enter");
    await expect(ui.toasts).toContainText("Nudge is not reachable");
    await expect(field).toHaveValue("During");

    await nudge.start();
    await expect(page.getByText("Paired, not reachable")).toBeHidden();
    await field.press("Enter");
    await nudge.addCard("After");
    await expect(ui.titles("Backlog")).toHaveCount(2);
    await page.reload();
    await expect(region(ui.chat, "Transcript")).toContainText("Remember me");
    await expect(region(await ui.open("Before"), "Answer")).toContainText("Echo");
  });
});

/** Headless Chromium never hides a tab, so the test says what the page is told. */
function setHidden(page: Page, value: boolean): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}

test("more hidden tabs than connections block nothing, and each catches up", async ({ ui, context, nudge }) => {
  const tabs: Screen[] = [];
  for (let count = 0; count < 7; count++) {
    const tab = await context.newPage();
    await tab.goto(nudge.url);
    await expect(button(tab, "Write a card")).toBeVisible();
    await setHidden(tab, true);
    tabs.push(new Screen(tab));
  }
  await (await ui.write("Still works")).press("Enter");
  await expect(tabs[0].titles("Backlog")).toHaveText(["Still works"]);
  await expect(tabs[6].titles("Backlog")).toHaveCount(0);
  await setHidden(tabs[6].page, false);
  await expect(tabs[6].titles("Backlog")).toHaveText(["Still works"]);
});
