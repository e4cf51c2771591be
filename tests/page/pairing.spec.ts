import { expect, region, test } from "./screen.ts";

test.use({ failsRequests: true });

const UNPAIRED = { name: "Pair this browser with Nudge" };

test("an unpaired browser is told how to pair, and a link pairs it without a reload", async ({ page, nudge }) => {
  const link = await nudge.newPairingUrl();
  await page.goto(link.replace(/#.*/, ""));
  await expect(page.getByRole("heading", UNPAIRED)).toBeVisible();
  await expect(page.getByRole("main")).toContainText("nudge-mcp up");
  await page.goto(link);
  await expect(region(page, "Backlog")).toBeVisible();
  await expect(page).toHaveURL(`${nudge.url}/boards/${(await nudge.board()).id}`);
});

test("a used link explains itself, unless the browser is paired already", async ({ page, nudge }) => {
  await page.goto(nudge.pairingUrl);
  await expect(page.getByRole("main")).toContainText(/used|expired/);
  await page.goto(await nudge.newPairingUrl());
  await expect(region(page, "Backlog")).toBeVisible();
  await page.goto(nudge.pairingUrl);
  await expect(region(page, "Backlog")).toBeVisible();
  expect(page.url()).not.toContain("#");
});

test("a browser that is no longer known is asked to pair again", async ({ pairedPage }) => {
  await pairedPage.evaluate(() => localStorage.setItem("nudge.token", '"forgotten"'));
  await pairedPage.reload();
  await expect(pairedPage.getByRole("heading", { name: "This browser is no longer paired" })).toBeVisible();
});
