import { fillBoard } from "./daily-board.ts";
import { button, choose, expect, test } from "./screen.ts";

test.describe("west of Greenwich", () => {
  test.use({ timezoneId: "Pacific/Honolulu", locale: "en-US" });

  test("a card's face shows its fields, and its subtasks stay off the list", async ({ ui, nudge, page }) => {
    await page.clock.setFixedTime("2030-06-11T05:00:00Z");
    const { fence } = await fillBoard(nudge);
    await nudge.call("update_card", { cardId: fence.id, dueDate: "2030-06-10" });
    const facts = {
      "Pay the rent": ["Urgent priority", "Overdue: Mar 1, 2020", "You"],
      "Plan the trip": ["Low priority", "Due: Jan 1, 2099", "Checklist: 1 of 3 done", "Subtasks: 0 of 1 done"],
      "Paint the fence": ["Due soon: Today"],
    };
    await expect(ui.titles("Backlog")).toHaveText(Object.keys(facts));
    for (const [title, names] of Object.entries(facts)) {
      for (const name of names) await expect(ui.card(title).getByRole("img", { name, exact: true })).toBeVisible();
    }
    for (const text of ["🚂", "Money", "Family"]) await expect(ui.card("Plan the trip")).toContainText(text);
  });
});

test("a card is taken on and completed from its menu", async ({ ui, nudge }) => {
  await nudge.addCard("Sweep");
  await choose(button(ui.card("Sweep"), "Card actions"), "Assign to me");
  await choose(button(ui.card("Sweep"), "Card actions"), "Mark complete");
  await expect(ui.card("Sweep").getByRole("img", { name: "Completed" })).toBeVisible();
  await expect
    .poll(async () => (await nudge.call("my_cards", { includeCompleted: true })).cards)
    .toMatchObject([{ title: "Sweep", completed: true }]);
});

test("a suggestion waits for the user to accept or dismiss it", async ({ ui, nudge, mcp }) => {
  const client = await mcp.stdio();
  for (const title of ["Yes", "No"]) await client.call("propose_job", { cardId: (await nudge.addCard(title)).id });
  await expect(ui.card("No")).toContainText("Suggested by");
  await button(ui.card("No"), "Dismiss").click();
  await button(ui.card("Yes"), "Give to agent").click();
  await expect(ui.titles("Review")).toHaveText(["Yes"]);
  await expect(ui.page.getByText("Suggested by")).toHaveCount(0);
  expect(await nudge.cards()).toMatchObject([{ title: "No", proposedBy: null, job: null }, { proposedBy: null }]);
});

test("a deleted card comes back by Undo, or from the trash", async ({ ui, nudge, page }) => {
  const { fence } = await fillBoard(nudge);
  await choose(button(ui.card("Pay the rent"), "Card actions"), "Move to trash");
  await expect(ui.titles("Backlog")).toHaveText(["Plan the trip", "Paint the fence"]);
  await expect(ui.link("Plan the trip")).toBeFocused();
  await button(ui.toasts, "Undo").click();
  await expect(ui.link("Pay the rent")).toBeVisible();

  await nudge.call("delete_card", { cardId: fence.id });
  await expect(ui.link("Paint the fence")).toBeHidden();
  await button(page, "Trash").click();
  await button(ui.dialog, "Restore Paint the fence").click();
  await expect(ui.dialog).toContainText("The trash is empty");
  await ui.close();
  await expect(ui.titles("Backlog")).toHaveText(["Pay the rent", "Plan the trip", "Paint the fence"]);
});
