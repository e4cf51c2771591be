import { prompts } from "../support/jobs.ts";
import { Mock } from "../support/mock.ts";
import { button, choose, expect, region, script, test } from "./screen.ts";

test("a job is steered, asks, is answered from Needs you, and is sent back for changes", async ({
  ui,
  nudge,
  mock,
  page,
}) => {
  mock.when("Paint the door", { say: "Mixing." }, { hang: true });
  mock.when("Use gloss", { mcp: "ask_human", args: { question: "Which **colour**?" } });
  mock.when("Dark green", { say: "It is green." });
  mock.when("A second coat", { say: "It has two coats." });
  await nudge.giveCard("Paint the door");
  const card = await ui.open("Paint the door");
  await expect(region(card, "Transcript")).toContainText("Mixing.");
  await card.getByRole("textbox", { name: "Tell the agent more" }).fill("Use gloss");
  await button(card, "Send").click();
  await expect(region(card, "Question")).toContainText("Which colour?");
  await ui.expectAccessible();
  await ui.close();
  await expect(ui.card("Paint the door")).toContainText("Has a question");

  await nudge.giveCard("Fix the bell", script({ crash: "Out of memory" }));
  await page.reload();
  await button(page, "Needs you: 2").click();
  await expect(region(ui.dialog, "Problems")).toContainText("Fix the bell");
  await ui.expectAccessible();
  await button(region(ui.dialog, "Problems"), "Dismiss").click();
  await region(ui.dialog, "Questions").getByRole("link").click();
  await card.getByRole("textbox", { name: "Your answer" }).fill("Dark green");
  await button(card, "Answer").click();
  await expect(region(card, "Answer")).toHaveText("It is green.");
  await expect(card.getByRole("article", { name: "Latest job" })).toContainText(/worked\s\d+\ss · [\d,]+\stokens/);

  await card.getByRole("textbox", { name: "What to change" }).fill("A second coat");
  await button(card, "Ask for changes").click();
  await expect(region(card, "Answer")).toHaveText("It has two coats.");
  await button(card, "Mark done").click();
  await expect(ui.card("Fix the bell")).toContainText("Failed");
  await expect(page.getByRole("button", { name: /^Needs you/ })).toBeHidden();
});

test("@agent in the composer has a card written, and a failure gives the words back", async ({
  ui,
  nudge,
  mock,
  page,
}) => {
  mock.when("the login hangs", { wait: "looked" }, { say: "I would rather not." });
  mock.when("on phones", { mcp: "ask_human", args: { question: "Which phones?" } });
  mock.when("All of them", { mcp: "create_card", args: { title: "Fix the hanging login" } }, { say: "Written." });
  const review = region(page, "Review");
  const field = page.getByRole("textbox", { name: "New card" });
  await button(review, "Add a card").click();
  await field.pressSequentially("@ag");
  await field.press("Enter");
  await expect(field).toHaveValue("@agent ");
  await field.pressSequentially("the login hangs");
  await choose(button(review, "Priority"), "High");
  await ui.expectAccessible();
  await button(review, "Write the card").click();
  const tile = review.getByRole("article", { name: /^Request: the login hangs/ });
  await expect(tile).toContainText("Mock is writing");
  mock.open("looked");
  await expect(tile).toContainText("Needs you");
  await page.reload();
  await expect(tile).toBeVisible();
  await ui.expectAccessible();

  await button(tile, "Edit").click();
  await expect(field).toHaveValue("@agent the login hangs");
  await expect(tile).toBeHidden();
  await field.fill("@agent the login hangs on phones");
  await field.press("Enter");
  await button(tile, "Answer").click();
  await ui.expectAccessible();
  await ui.dialog.getByRole("textbox", { name: "Your answer" }).fill("All of them");
  await page.keyboard.press("Enter");
  await ui.link("Open the card").click();
  await expect(page.getByRole("dialog", { name: "Fix the hanging login" })).toBeVisible();
  await expect(ui.titles("Review")).toHaveText(["Fix the hanging login"]);
  expect(await nudge.cards()).toMatchObject([{ priority: "high" }]);
});

test("@agent in a comment is answered, after a failure and a stop", async ({ ui, nudge, mock }) => {
  mock.when("why?", { crash: "Out of memory", unless: "mended" }, { wait: "thought" }, { say: "A lock is held." });
  await nudge.addCard("The login");
  const card = await ui.open("The login");
  const comments = region(card, "Comments");
  await comments.getByRole("textbox").pressSequentially("@age");
  await card.getByRole("option", { name: "Agent @agent" }).click();
  await comments.getByRole("textbox").pressSequentially("why?");
  await button(comments, "Comment").click();
  const reply = comments.getByRole("article", { name: "The agent’s reply" });
  await expect(reply).toContainText("Out of memory");
  mock.open("mended");
  await button(reply, "Try again").click();
  await expect(reply).toContainText("Mock is answering");
  await ui.expectAccessible();
  await button(reply, "Stop").click();
  await expect(reply).toBeHidden();

  mock.open("thought");
  await button(card, "History: 1 job").click();
  await button(card, "Try again").click();
  await expect(comments.getByRole("article")).toHaveText([/@agent why\?/, /^Mock.*A lock is held\./]);
});

test("a job that met a usage limit says until when, and can be handed over", async ({ ui, nudge, mock, sandbox }) => {
  const spare = new Mock(sandbox, "spare", { name: "Spare" }).install();
  mock.when("Paint it", { fail: `Claude AI usage limit reached|${Math.floor(Date.now() / 1000) + 7200}` });
  spare.when("Paint it", { say: "Painted." });
  await nudge.call("check_agents", {});
  await nudge.giveCard("Paint it", "", { agent: "mock" });
  await expect(ui.card("Paint it")).toContainText("Waits for usage");
  const card = await ui.open("Paint it");
  await expect(card).toContainText(/goes on by itself (today|tomorrow) at/);
  await ui.expectAccessible();
  await choose(button(card, "Hand over to"), "Spare");
  await expect(region(card, "Answer")).toHaveText("Painted.");

  await ui.close();
  await ui.link("Settings").click();
  const limits = region(ui.page, "Usage limits");
  await limits.getByRole("checkbox").click();
  await expect(limits.getByRole("checkbox")).not.toBeChecked();
  await ui.expectAccessible();
  const { computer } = await nudge.call("get_computer", {});
  expect(computer).toMatchObject({ fallbackAgent: "spare", resumeAfterLimit: false });
});

test.describe("with little patience", () => {
  test.use({
    sandbox: ({ sandbox }, use) => {
      sandbox.write("nudge/config.toml", "quiet_after_seconds = 1\n");
      return use(sandbox);
    },
  });

  test("a quiet job says for how long, and can be tried again", async ({ ui, nudge, mock, page }) => {
    await page.clock.setFixedTime(Date.now() + 12.9 * 60_000);
    mock.when("Build it", { hang: true, unless: "again" }, { say: "Built." });
    await nudge.giveCard("Build it");
    await expect(ui.card("Build it")).toContainText("Quiet for 12 min");
    const card = await ui.open("Build it");
    await expect(card).toContainText("no sign of work for 12 min");
    await expect(button(card, "Stop")).toBeVisible();
    await ui.expectAccessible();
    mock.open("again");
    await button(card, "Try again").click();
    await expect(card.getByRole("status").first()).toHaveText("Ready for review");
    expect(prompts(mock)).toHaveLength(2);
  });
});
