import { button, configure, expect, region, script, test } from "./screen.ts";

test.use({ confined: false, mockAgent: { flags: ["--modes", "Ask"] } });

const COMMAND = "echo '<b>one</b>'  two";
const ASKS = script({ ask: "Run a command", kind: "execute", command: COMMAND }, { say: "It was $LAST" });

test("an agent that nothing holds back works once allowed, until that is withdrawn", async ({ ui, nudge, page }) => {
  await ui.link("This computer").click();
  await expect(page.getByText("cannot fence agents in")).toHaveCount(1);
  await button(ui.agent("Mock"), "Allow it anyway").click();
  await expect(ui.dialog).toContainText("delete any of your files");
  await ui.expectAccessible();
  await button(ui.dialog, "Cancel").click();
  expect(await nudge.checkedAgent("mock")).toMatchObject({ trusted: false });
  await button(ui.agent("Mock"), "Allow it anyway").click();
  await button(ui.dialog, "Allow Mock").click();
  await expect(ui.agent("Mock")).toContainText(/Trusted.*Ready/);
  await ui.chooseForAgent("Mock", "Withdraw trust");
  await expect(button(ui.agent("Mock"), "Allow it anyway")).toBeVisible();
});

test.describe("with an agent that asks", () => {
  test.beforeEach(({ nudge }) => configure(nudge, 'asking_mode = "ask"'));

  test("a request shows on every screen, and the first answer settles it", async ({ ui, nudge, page }) => {
    const waiting = region(page, "Waiting for your answer");
    await nudge.giveCard("Asks", ASKS, { agent: "mock" });
    await expect(waiting).toContainText(/Mock.*“work”.*Run a command/);
    expect(await waiting.innerText()).toContain(COMMAND);
    await button(page, "Needs you: 1").click();
    await expect(region(ui.dialog, "Permissions")).toContainText("Mock: Run a command");
    await expect(button(ui.dialog, "Allow")).toBeEnabled();
    await ui.expectAccessible();
    await ui.close();
    await ui.link("This computer").click();
    await expect(button(waiting, "Allow")).toBeEnabled();
    await ui.expectAccessible();
    await page.goBack();
    const card = await ui.open("Asks");
    await button(waiting, "Allow").click();
    await expect(region(card, "Answer")).toHaveText("It was allow_once");
    await expect(waiting).toBeHidden();
  });

  test("the transcript's request can be refused, and is closed when the turn is stopped", async ({ ui }) => {
    const requests = ui.chat.getByRole("article", { name: "Mock asks" });
    await ui.say(ASKS);
    await button(requests, "Refuse").click();
    await expect(requests).toContainText("Refused");
    await expect(ui.chat).toContainText("It was reject_once");
    await ui.say(ASKS);
    await expect(button(requests, "Allow")).toHaveCount(1);
    await button(ui.chat, "Stop").click();
    await expect(requests.last()).toContainText("Closed without an answer");
    await expect(button(ui.page, "Allow")).toHaveCount(0);
  });
});
