import { rmSync } from "node:fs";
import type { Locator } from "@playwright/test";
import type { Client } from "../support/client.ts";
import { button, expect, region, type Screen, test } from "./screen.ts";

/** Gives a card away, and checks that the user is told why it did not work and that the card is intact. */
async function expectProblem(ui: Screen, client: Client, reason: RegExp): Promise<Locator> {
  await client.addCard("Tidy up", "Keep the receipts.");
  await button(ui.card("Tidy up"), "Give to agent").click();
  await expect(ui.card("Tidy up")).toContainText("Needs you");
  const card = await ui.open("Tidy up");
  await expect(card.getByRole("article", { name: "Latest job" })).toContainText(reason);
  await expect(region(card, "Description")).toContainText("Keep the receipts.");
  return card;
}

test.describe("with no agent installed", () => {
  test.use({ mockAgent: false });

  test("the board and the card lead to setting one up", async ({ ui, nudge, mock, page }) => {
    await expect(page.getByRole("main")).toContainText("No agent is ready yet");
    await expect(button(page.getByRole("main"), "Install Codex")).toBeVisible();
    const card = await expectProblem(ui, nudge, /install/i);
    await expect(button(card, "Install Claude")).toBeVisible();
    await card.getByRole("link", { name: "See all agents" }).click();
    await expect(page.getByRole("article", { name: "Claude" })).toContainText(/install/i);
    mock.install();
    await button(page, "Check again").click();
    await expect(page.getByRole("article", { name: "Mock" })).toContainText("Ready");
    await page.goBack();
    await button(card, "Try again").click();
    await expect(region(card, "Answer")).toBeVisible();
  });
});

test("a signed-out agent's job starts again after signing in elsewhere", async ({ ui, nudge, mock }) => {
  mock.signOut();
  const card = await expectProblem(ui, nudge, /sign in/i);
  mock.signIn();
  await button(card, "Try again").click();
  await expect(region(card, "Answer")).toBeVisible();
});

test("a job whose folder is gone goes on in another", async ({ ui, nudge, sandbox, page }) => {
  rmSync(sandbox.work, { recursive: true });
  const card = await expectProblem(ui, nudge, /folder/);
  await button(card, "Choose a folder").click();
  await page.getByRole("textbox", { name: "Folder path" }).fill(sandbox.folder("elsewhere"));
  await button(page, "Use this folder").click();
  await expect(region(card, "Answer")).toBeVisible();
  await expect(card).toContainText("in elsewhere");
});

test("a crash shows the agent's last words, and Try again goes on", async ({ ui, nudge, mock }) => {
  mock.when("Tidy up", { crash: "Out of memory", unless: "mended" }, { say: "Tidied." });
  const card = await expectProblem(ui, nudge, /Out of memory/);
  mock.open("mended");
  await button(card, "Try again").click();
  await expect(region(card, "Answer")).toHaveText("Tidied.");
});

test("a chat with a signed-out agent says so, and says when to go on", async ({ ui, nudge, mock }) => {
  await nudge.checkedAgent("mock");
  mock.signOut();
  await ui.say("Hello");
  await expect(ui.chat).toContainText("Mock is signed out");
  mock.open("browser");
  await button(ui.chat, "Sign in").click();
  await button(ui.dialog, "Sign in to Mock").click();
  await expect(ui.chat).toContainText("Send your message again.");
  await ui.say("Hello again");
  await expect(ui.chat).toContainText("Echo:");
});
