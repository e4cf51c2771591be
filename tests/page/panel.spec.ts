import { Client } from "../support/client.ts";
import { button, expect, region, test } from "./screen.ts";

test.beforeEach(({ ui }) => ui.link("This computer").click());

test("it shows each agent's readiness and models, and the folder", async ({ page, sandbox }) => {
  await expect(page.getByRole("article", { name: "Mock" })).toContainText(/Ready.*Swift, Deep/);
  await expect(page.getByRole("article", { name: "Claude" })).toBeHidden();
  await page.getByRole("button", { name: "not installed" }).click();
  await expect(page.getByRole("article", { name: "Claude" })).toBeVisible();
  await expect(region(page, "Folder")).toContainText(sandbox.work);
  await page.getByRole("link", { name: "Open board" }).click();
  await expect(region(page, "Backlog")).toBeVisible();
});

test("Pause holds a new job, Resume starts it, and Stop ends it", async ({ page, nudge, mock }) => {
  const jobs = region(page, "Jobs");
  mock.when("Wait", { hang: true });
  await button(jobs, "Pause").click();
  await expect(button(jobs, "Resume")).toBeVisible();
  await nudge.giveCard("Wait");
  await expect(jobs).toContainText(/Wait\s*Paused/);
  await button(jobs, "Resume").click();
  await expect(jobs).toContainText("Mock is working");
  await button(jobs, "Stop").click();
  await expect(jobs).toContainText("Nothing is running.");
});

test("the pairing link can be copied, works, and is renewed when it expires", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.clock.install();
  await page.reload();
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(await (await new Client().pair(link)).board()).toMatchObject({ title: "My board" });
  await page.clock.fastForward("10:00");
  await expect(page.getByRole("textbox", { name: "Pairing link" })).not.toHaveValue(link);
});

test("in the tray's window it uses the system's dialog and the board's window", async ({ page, sandbox, nudge }) => {
  await page.evaluate(() => Object.assign(window, { nudgeWindow: "panel" }));
  await page.route("**/pick_folder", (route) => route.fulfill({ json: { path: sandbox.folder("picked") } }));
  await page.route("**/open_window", (route) => route.fulfill({ json: {} }));
  await button(page, "Change").click();
  await expect(region(page, "Folder").getByRole("heading", { name: "picked" })).toBeVisible();
  const opened = page.waitForRequest("**/open_window");
  await page.getByRole("link", { name: "Open board" }).click();
  expect((await opened).postDataJSON()).toEqual({ window: "board" });

  const { boardId, cardId } = await nudge.giveCard("Show me");
  const card = page.getByRole("link", { name: "Open card" });
  const [request] = await Promise.all([page.waitForRequest("**/open_window"), card.click()]);
  expect(request.postDataJSON()).toEqual({ window: "board", path: `/boards/${boardId}/cards/${cardId}` });
  await expect(page).toHaveURL(/\/panel$/);
});
