import { button, expect, region, script, test } from "./screen.ts";

test("a card that is made and then proposed shows once, opens, and is started by the user", async ({
  ui,
  nudge,
  mock,
  page,
}) => {
  const result = ui.chat.getByRole("article", { name: "Card: Book the venue" });
  await ui.say(script({ mcp: "create_card", args: { title: "Book the venue" } }, { say: "Added." }));
  await expect(result).toContainText("Card · Backlog");
  await result.getByRole("link").click();
  await button(page.getByRole("dialog", { name: "Book the venue" }), "Ask about this card").click();
  await expect(ui.chat).toContainText("About “Book the venue”");
  await expect(ui.chat.getByRole("textbox")).toBeFocused();

  const [{ id: cardId }] = await nudge.cards();
  await ui.say(`Who does it? ${script({ mcp: "propose_job", args: { cardId } }, { say: "I can." })}`);
  await expect(ui.chat).toContainText(/I can\..*tokens/s);
  expect(JSON.stringify(mock.journal("session/prompt").at(-1))).toContain(cardId);
  await expect(result).toHaveCount(1);
  await ui.expectAccessible();
  await button(ui.chat, "Make this a task").click();
  await expect(result).toContainText("Ready for review");
  await expect(button(ui.chat, "Make this a task")).toBeHidden();
  expect(await nudge.cardTitles()).toEqual(["Book the venue"]);

  await nudge.call("delete_card", { cardId });
  await expect(result).toContainText("Deleted");
});

test("one press turns a chat into a card and a job", async ({ ui, mock, sandbox }) => {
  mock.when("Fix the greeting", { say: "I would write it in hello.txt." });
  await ui.say("Fix the greeting");
  await expect(ui.chat).toContainText("I would write it");
  mock.when("I would write it", { write: "hello.txt", content: "Hello" }, { say: "Written." });
  await button(ui.chat, "Make this a task").click();
  await expect(ui.chat.getByRole("article", { name: "Card: Fix the greeting" })).toContainText("Ready for review");
  await expect(ui.titles("Review")).toHaveText(["Fix the greeting"]);
  await expect(button(ui.chat, "Make this a task")).toBeHidden();
  expect(sandbox.read("work/hello.txt")).toBe("Hello");
});

test("a canvas result opens, and the chat goes on beside it with that canvas", async ({ ui, nudge, mock, page }) => {
  const boardId = (await nudge.board()).id;
  await ui.say(script({ mcp: "create_canvas", args: { boardId, title: "Seating" } }, { say: "Made." }));
  await ui.link("Seating").click();
  await expect(page.getByRole("heading", { name: "Seating" })).toBeVisible();
  await button(page, "Chat").click();
  await expect(region(ui.chat, "Transcript")).toContainText("Made.");
  await ui.say("Tidy this");
  await expect(ui.chat).toContainText("Echo:");
  const [canvas] = (await nudge.call("list_canvases", { boardId })).canvases;
  expect(JSON.stringify(mock.journal("session/prompt").at(-1))).toContain(canvas.id);
});
