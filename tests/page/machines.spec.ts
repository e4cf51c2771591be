import { startRunner } from "../support/jobs.ts";
import { button, expect, region, test } from "./screen.ts";

test.use({ failsRequests: true, permissions: ["clipboard-read", "clipboard-write"] });

test("Machines shows each one's health and agents, and the way back", async ({ ui, nudge, mock, sandbox, page }) => {
  await ui.link("Machines").click();
  await expect(region(page, "This browser")).toContainText("Connected");
  const { run } = await startRunner(sandbox, "--cwd", sandbox.work, "--instance", "second");
  const second = page.getByRole("article", { name: /\(second\)$/ });
  await expect(second).toContainText(/Online.*Mock 1\.2\.3.*Ready.*Deep/);
  mock.signOut();
  await button(second, "Reload").click();
  await expect(second).toContainText("Signed out");

  await run.stop("SIGINT");
  await expect(second.getByRole("status")).toHaveText("Stopped");
  await button(second, "Copy code").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/nudge-mcp runner.*--instance second/);
  await ui.expectAccessible();
  await button(second, "Forget").click();
  await expect(page.getByRole("article")).toHaveCount(1);

  await nudge.stop();
  await expect(region(page, "This browser")).toContainText("Paired, not reachable");
});
