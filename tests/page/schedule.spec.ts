import { agentAt, gated } from "../support/jobs.ts";
import { button, expect, region, script, test } from "./screen.ts";

test.use({ timezoneId: "Asia/Tokyo", locale: "en-GB" });

test.describe("with words that are not understood at first", () => {
  test.use({ failsRequests: true });

  test("a time is typed in plain words and read in the browser's zone", async ({ ui, nudge, page }) => {
    await nudge.addCard("Weekly report");
    const card = await ui.open("Weekly report");
    await button(card, "Start by itself").click();
    const dialog = page.getByRole("dialog", { name: "Start by itself" });
    const when = dialog.getByRole("textbox", { name: "When" });
    const times = dialog.getByRole("status", { name: "Next times" });
    await when.fill("whenever");
    await expect(times).toContainText((await nudge.refusal("preview_schedule", { when: "whenever" })).message);
    await when.fill("every monday at 9");
    await expect(times.getByRole("listitem")).toHaveText(Array(5).fill(/^Monday.* 09:00$/));
    await ui.expectAccessible();
    await when.press("Enter");

    await expect(region(card, "Starts by itself")).toContainText("Every Monday at 09:00. Next:");
    await expect(ui.card("Weekly report")).toContainText(/Starts .* at 09:00/);
    const [{ autoStart }] = await nudge.cards();
    expect(new Date(autoStart?.nextAt ?? "").getUTCHours()).toBe(0);
    await button(card, "Turn off").click();
    await expect(region(card, "Starts by itself")).toBeHidden();
    await expect(ui.card("Weekly report")).not.toContainText("Starts");
  });
});

test("a card waits for another, and for a person once an agent has edited it", async ({ ui, nudge, mock, page }) => {
  const first = await nudge.addCard("Collect the figures");
  const { id: cardId } = await nudge.addCard("Write the summary", script({ say: "Summed up." }));
  const card = await ui.open("Write the summary");
  await button(card, "Start by itself").click();
  const dialog = page.getByRole("dialog", { name: "Start by itself" });
  await button(dialog, "Wait for other cards").click();
  await dialog.getByRole("checkbox", { name: "Collect the figures" }).check();
  await button(dialog, "Save").click();
  const notice = region(card, "Starts by itself");
  await expect(notice.getByRole("link")).toHaveText(["Collect the figures"]);
  await expect(ui.card("Write the summary").last()).toContainText("Waits for 1 card");

  await nudge.call("send_message", { chatId: await nudge.openChat(), text: gated("edit") });
  await (await agentAt(nudge, mock, "edit")).call("update_card", { cardId, title: "Write the long summary" });
  mock.open("edit");
  await expect(page.getByText("An agent edited this card")).toBeVisible();
  await expect(ui.card("Write the long summary")).toContainText("Confirm to start");
  await ui.expectAccessible();
  await nudge.call("set_card_completed", { cardId: first.id, completed: true });
  await button(page, "Confirm").click();
  await expect(region(page, "Answer")).toHaveText("Summed up.");
});
