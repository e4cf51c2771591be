import { MAIN_JOB } from "../support/main-job.ts";
import { button, expect, region, test } from "./screen.ts";

test("a card goes to an agent, is followed live, and comes back for review", async ({ ui, mock, sandbox }) => {
  mock.when("Write a greeting", { say: "Let me start." }, { wait: "seen" }, ...MAIN_JOB);
  await (await ui.write("Write a greeting")).press("Enter");
  await button(ui.card("Write a greeting"), "Give to agent").click();
  await expect(ui.titles("In progress")).toHaveText(["Write a greeting"]);
  await expect(ui.card("Write a greeting")).toContainText("Mock is working");

  const card = await ui.open("Write a greeting");
  await expect(region(card, "Transcript")).toContainText("Let me start.");
  await ui.close();
  mock.open("seen");
  await expect(ui.titles("Review")).toHaveText(["Write a greeting"]);
  await expect(ui.card("Write a greeting")).toContainText("Ready for review");

  await expect(ui.toasts).toContainText("Mock finished");
  await ui.toasts.getByRole("link", { name: "Open card" }).click();
  await expect(region(card, "Answer")).toHaveText("All done.");
  await expect(region(card, "Comments").getByRole("article")).toHaveText(/^Mock (?!for).*The greeting is written\./);
  await button(card, "What the agent did").click();
  await button(card, "Write greeting.txt").click();
  await expect(card.getByRole("insertion")).toHaveText("+ Hello");
  expect(sandbox.read("work/greeting.txt")).toBe("Hello\n");

  await button(card, "Mark done").click();
  await expect(ui.titles("Done")).toHaveText(["Write a greeting"]);
});

test("Stop ends the job and puts the card back, and Try again goes on", async ({ ui, mock }) => {
  mock.when("Count", { stream: 100_000, delay: 20, unless: "again" }, { say: "Counted." });
  await ui.give("Count");
  const card = await ui.open("Count");
  await expect(region(card, "Transcript")).toContainText("chunk 1 chunk 2");
  await expect(region(card, "Transcript")).toContainText("chunk 40 ");
  await button(card, "Stop").click();
  await expect(card.getByRole("article")).toContainText("Stopped");
  await expect(ui.titles("Backlog")).toHaveText(["Count"]);

  mock.open("again");
  await button(card, "Try again").click();
  await expect(region(card, "Answer")).toHaveText("Counted.");
});

test("the chosen model is used and remembered", async ({ ui, mock, nudge, page }) => {
  mock.when("Which model", { say: "I am $MODEL." });
  await nudge.addCard("Which model");
  await button(ui.card("Which model"), "Choose agent and model").click();
  await page.getByRole("menuitemradio", { name: "Deep" }).click();
  await page.reload();
  await button(ui.card("Which model"), "Give to agent").click();
  await expect(region(await ui.open("Which model"), "Answer")).toHaveText("I am deep.");
});

test("the agent gets a description that was typed but not saved", async ({ ui, mock, nudge }) => {
  mock.when("in French", { say: "Bonjour." });
  await nudge.addCard("Greet");
  const card = await ui.open("Greet");
  await button(card, "Add details").click();
  await card.getByRole("textbox", { name: "Description" }).fill("Do it in French");
  await button(card, "Give to agent").click();
  await expect(region(card, "Answer")).toHaveText("Bonjour.");
});

test.describe("with no folder chosen", () => {
  test.use({ withFolder: false });

  test("Give to agent asks for one first", async ({ ui, sandbox, mock }) => {
    sandbox.folder("home/Documents/Letters");
    mock.when("Write a letter", { write: "letter.txt", content: "Dear" }, { say: "Written." });
    await ui.give("Write a letter");
    await button(ui.dialog, "Documents").click();
    await button(ui.dialog, "Letters").click();
    await expect(ui.dialog).toContainText("There are no folders inside this one.");
    await button(ui.dialog, "Use this folder").click();
    await expect(ui.titles("Review")).toHaveText(["Write a letter"]);
    expect(sandbox.read("home/Documents/Letters/letter.txt")).toBe("Dear");
  });
});
