import { chmodSync } from "node:fs";
import { pack, sha256 } from "../support/archives.ts";
import { REPOSITORY } from "../support/programs.ts";
import { button, configure, expect, region, script, test } from "./screen.ts";

const PLATFORM = `${process.platform}-${process.arch === "arm64" ? "aarch64" : "x86_64"}`;
/** The mock as a program of its own, with its state where any agent may write. */
const PROGRAM = `#!/bin/sh\nexec '${process.execPath}' '${REPOSITORY}/tests/support/mock-agent.mjs' --state "$TMPDIR"\n`;

test.use({ viewport: { width: 400, height: 620 } });
test.beforeEach(({ ui }) => ui.link("This computer").click());

test.describe("with no agent installed", () => {
  test.use({ mockAgent: false });

  test("two are offered at once, and the rest when asked for", async ({ ui, page }) => {
    await expect(region(page, "Agents").getByRole("heading", { level: 3 })).toHaveText(["Claude", "Codex"]);
    await expect(button(page, "Install")).toHaveCount(2);
    await page.getByRole("button", { name: "not installed" }).click();
    await expect(ui.agent("Cursor")).toContainText("Not tried by us yet");
    await expect(ui.agent("Cursor").getByRole("link", { name: "Get it" })).toHaveAttribute("href", /^https:/);
    await expect(ui.agent("Grok")).toBeInViewport({ ratio: 1 });
    await ui.expectAccessible();
  });
});

test("an agent from the list shows progress, can be cancelled, and installs", async ({ ui, nudge, server }) => {
  const bytes = pack("tar.gz", { run: PROGRAM });
  const archive = server.serve("/otter.tar.gz", (_, response) => {
    response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, 20));
  });
  const distribution = { binary: { [PLATFORM]: { archive, sha256: sha256(bytes), cmd: "./run" } } };
  const agents = ["Otter", "Heron"].map((name) => ({ id: name.toLowerCase(), name, version: "1.0.0", distribution }));
  await configure(nudge, `[downloads]\nregistry = "${server.serve("/index", JSON.stringify({ agents }))}"`);
  async function install(): Promise<void> {
    await button(ui.page, "Add another agent…").click();
    await expect(ui.dialog.getByRole("listitem")).toHaveCount(2);
    await ui.dialog.getByLabel("Filter").fill("ott");
    await expect(ui.dialog.getByRole("listitem")).toHaveText([/Otter/]);
    await ui.expectAccessible();
    await button(ui.dialog, "Install Otter").click();
  }

  await install();
  await expect(ui.agent("Otter").getByRole("progressbar")).toBeVisible();
  await ui.expectAccessible();
  await button(ui.agent("Otter"), "Cancel").click();
  await expect(ui.page.getByRole("progressbar")).toBeHidden();
  server.serve("/otter.tar.gz", "not the archive");
  await install();
  await expect(ui.agent("Otter").getByRole("alert")).toBeVisible();
  server.serve("/otter.tar.gz", bytes);
  await button(ui.agent("Otter"), "Install").click();
  await expect(ui.agent("Otter")).toContainText("Ready");
});

test.describe("when a request is refused", () => {
  test.use({ failsRequests: true });

  test("a program that Nudge did not find can be pointed out", async ({ ui, page, sandbox }) => {
    const program = sandbox.write("home/my tools/goose", PROGRAM);
    chmodSync(program, 0o700);
    await page.getByRole("button", { name: "not installed" }).click();
    await ui.chooseForAgent("Goose", "Find its program…");
    await page.getByLabel("Program path").fill(`${program}-typo`);
    await page.keyboard.press("Enter");
    await expect(ui.dialog.getByRole("alert")).not.toBeEmpty();
    await page.getByLabel("Program path").fill(program);
    await button(ui.dialog, "Use this program").click();
    await expect(ui.agent("Goose")).toContainText("Ready");
  });
});

test("an API key is typed unseen, marked on its agent, and can be dropped", async ({ ui, nudge, page }) => {
  const sent: object[] = [];
  // The keychain itself is left alone.
  await page.route("**/set_api_key", (route) => {
    sent.push(route.request().postDataJSON());
    return route.fulfill({ json: {} });
  });
  await configure(nudge, 'key_variable = "MOCK_KEY"');
  await ui.chooseForAgent("Mock", "Pay by use with an API key…");
  await expect(ui.dialog).toContainText(/billed by use.*keychain/);
  const field = ui.dialog.getByLabel("API key");
  await expect(field).toHaveAttribute("type", "password");
  await field.fill(" key-123 ");
  await ui.expectAccessible();
  await button(ui.dialog, "Use this key").click();
  await configure(nudge, "api_key = true");
  await expect(ui.agent("Mock").getByText("API key", { exact: true })).toBeVisible();
  await ui.chooseForAgent("Mock", "Stop using the API key");
  await expect.poll(() => sent).toEqual([{ agent: "mock", key: "key-123" }, { agent: "mock" }]);
});

test("an agent that is out of usage says when it is back, and folds its own words", async ({ ui, nudge }) => {
  const resets = Math.round(Date.now() / 1000) + 3600;
  await nudge.giveCard("Too much", script({ fail: `Claude AI usage limit reached|${resets}` }));
  await expect(ui.agent("Mock")).toContainText(/Out of usage.*can work again (today|tomorrow) at \d/);
  await expect(ui.agent("Mock")).not.toContainText("limit reached");
  await button(ui.agent("Mock"), "Details").click();
  await expect(ui.agent("Mock")).toContainText("limit reached");
});

test("Check lists what it found", async ({ ui, page }) => {
  await button(page, "Check").click();
  await expect(ui.dialog.getByRole("listitem").filter({ hasText: /^Mock/ })).toContainText("Good");
  await expect(ui.dialog.getByRole("listitem").filter({ hasText: /^Keychain/ })).toBeVisible();
  await ui.expectAccessible();
});
