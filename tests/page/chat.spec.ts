import { button, expect, region, script, test } from "./screen.ts";

test("the agent starts while the user types, and its card appears at once", async ({ ui, mock, nudge }) => {
  const created = { mcp: "create_card", args: { title: "Book the venue" } };
  mock.when("Plan the party", created, { wait: "seen" }, { say: "I added a card." });
  await expect(ui.chat).toContainText(/work.*Never changes files/);
  await nudge.checkedAgent("mock");
  const sessions = mock.journal("session/new").length;
  await ui.chat.getByRole("textbox").pressSequentially("Plan");
  await expect.poll(() => mock.journal("session/new").length).toBe(sessions + 1);

  await ui.say("Plan the party");
  await expect(ui.titles("Backlog")).toHaveText(["Book the venue"]);
  mock.open("seen");
  await expect(region(ui.chat, "Transcript")).toContainText(/Create card.*I added a card\./);
  expect(mock.journal("session/new")).toHaveLength(sessions + 1);
  expect(JSON.stringify(mock.journal("session/prompt"))).toContain((await nudge.board()).id);
});

test("a reply can be stopped, and past chats opened again", async ({ ui, mock }) => {
  const transcript = region(ui.chat, "Transcript");
  mock.when("Ramble", { say: "Well," }, { hang: true });
  await ui.say("Ramble");
  await expect(transcript).toContainText("Well,");
  await button(ui.chat, "Stop").click();
  await expect(button(ui.chat, "Send")).toBeVisible();

  await button(ui.chat, "New chat").click();
  await ui.say("Something else");
  await expect(transcript).toContainText("Echo:");
  await expect(transcript).not.toContainText("Well,");
  await button(ui.chat, "Past chats").click();
  await button(ui.dialog, "Ramble").click();
  await expect(transcript).toContainText("Well,");
});

test("thinking and tool output are folded, and shortened output can be read whole", async ({ ui }) => {
  const { chat } = ui;
  await ui.say(
    script(
      { think: "Let me see." },
      { plan: [["Read the notes", "completed"]] },
      { tool: "Read notes", kind: "read", output: "0123456789", repeat: 3000 },
      { say: "Read." },
    ),
  );
  await expect(chat).toContainText("1,050 tokens · on your sign-in");
  await expect(chat.getByRole("list", { name: "Plan" })).toHaveText("Read the notes");
  await expect(chat).not.toContainText("Let me see.");
  await button(chat, "Thinking").click();
  await expect(chat).toContainText("Let me see.");
  await button(chat, "Read notes").click();
  await expect(chat).toContainText("were cut here");
  await button(chat, "Show all of it").click();
  await expect(chat).toContainText("0123456789".repeat(3000));
});

test("a long message is whole, though it is stored in pieces", async ({ ui }) => {
  await ui.say(script({ stream: 5000 }));
  const whole = Array.from({ length: 5000 }, (_, index) => `chunk ${index + 1}`).join(" ");
  await expect(ui.chat.getByRole("paragraph").filter({ hasText: "chunk 5000" })).toHaveText(whole);
});

test("a long transcript stays bounded, and follows only while the user is at its end", async ({ ui, mock, page }) => {
  const tools = Array.from({ length: 450 }, (_, index) => ({ tool: `Step ${index + 1}` }));
  mock.when("Go far", ...tools, { wait: "read" }, { say: "The end." });
  const transcript = region(ui.chat, "Transcript");
  const step = (number: number) => transcript.getByText(`Step ${number}`, { exact: true });
  await ui.say("Go far");
  await expect(step(450)).toBeInViewport();

  await transcript.hover();
  await page.mouse.wheel(0, -1500);
  await expect(button(ui.chat, "Jump to latest")).toBeVisible();
  mock.open("read");
  await expect(button(ui.chat, "Send")).toBeVisible();
  await expect(step(450)).not.toBeInViewport();

  await expect(async () => {
    await button(transcript, "Show earlier").click({ timeout: 500 });
    await expect(step(1)).toBeAttached({ timeout: 500 });
  }).toPass();
  expect(await transcript.getByText(/^Step \d+$/).count()).toBeLessThanOrEqual(300);
  await button(ui.chat, "Jump to latest").click();
  await expect(transcript.getByText("The end.")).toBeInViewport();
});
