import type { Client } from "../support/client.ts";
import { expect, script, test } from "../support/fixtures.ts";
import { wholeTranscript } from "../support/transcript.ts";

async function created(client: Client, chatId: string): Promise<[title: string, proposed: boolean][]> {
  const entries = await wholeTranscript(client, { chatId });
  return entries.flatMap((entry) => (entry.kind === "created" ? [[entry.entity.title, entry.proposed]] : []));
}

test("ten messages can wait; they go in order, less those taken back", async ({ nudge, mock }) => {
  mock.when("First", { wait: "typed" }, { say: "Done." });
  const chatId = await nudge.openChat();
  const send = (text: string) => nudge.call("send_message", { chatId, text });
  await send("First");
  const waiting = Array.from({ length: 10 }, (_, index) => `Next ${index}`);
  for (const text of waiting) await send(text);
  expect(await nudge.refusal("send_message", { chatId, text: "One more" })).toMatchObject({ status: 409 });

  const { queued } = (await nudge.call("get_chat", { chatId })).chat;
  expect(queued.map(({ text }) => text)).toEqual(waiting);
  for (const { id } of queued.slice(1, -1)) await nudge.call("unqueue_message", { chatId, messageId: id });
  mock.open("typed");
  const { messages = [] } = await nudge.waitForChat(chatId);
  expect(messages.map(({ role, text }) => (role === "user" ? text : role))).toEqual(
    ["First", "Next 0", "Next 9"].flatMap((text) => [text, "assistant"]),
  );
});

test("Stop ends one reply, and the next message goes with its file", async ({ nudge, mock }) => {
  const chatId = await nudge.openChat();
  await nudge.call("send_message", { chatId, text: script({ wait: "never" }) });
  await mock.reached("never");
  const attachments = [{ name: "notes.txt", mediaType: "text/plain", data: btoa("Milk") }];
  const { chat } = await nudge.call("send_message", { chatId, text: "Instead", attachments });
  expect(chat.queued).toMatchObject([{ text: "Instead", attachments: ["notes.txt"] }]);
  await nudge.call("stop_chat", { chatId });
  expect((await nudge.waitForChat(chatId)).messages?.at(-1)).toEqual({ role: "assistant", text: "Echo: Instead" });
  expect(mock.journal("session/prompt")[1].params.prompt.at(-1)).toMatchObject({ name: "notes.txt" });
});

test.describe("with an agent that has commands", () => {
  test.use({ mockAgent: { flags: ["--commands", "review"] } });

  test("each prompt names what is open, except for a command", async ({ nudge, mock }) => {
    const board = await nudge.board();
    const { canvas } = await nudge.call("create_canvas", { boardId: board.id, title: "Seating" });
    const card = await nudge.addCard("Book the venue");
    const chatId = await nudge.openChat();
    const { commands } = await nudge.waitForChat(chatId, (chat) => chat.commands.length);
    expect(commands).toEqual([{ name: "review", description: "Runs review", hint: "what to review" }]);

    async function promptFor(text: string, open: object): Promise<string> {
      await nudge.call("send_message", { chatId, text, boardId: board.id, ...open });
      expect((await nudge.waitForChat(chatId)).messages?.at(-2)).toEqual({ role: "user", text });
      const blocks: { text: string }[] = mock.journal("session/prompt").at(-1)?.params.prompt;
      return blocks.map((block) => block.text).join("\n");
    }
    expect(await promptFor("/review the plan", { canvasId: canvas.id })).toBe("/review the plan");
    const onCanvas = await promptFor("Tidy this", { canvasId: canvas.id });
    for (const fact of [board.id, board.title, canvas.id, "Seating"]) expect(onCanvas).toContain(fact);
    const onCard = await promptFor("And this?", { cardId: card.id });
    for (const fact of [board.id, card.id, "Book the venue"]) expect(onCard).toContain(fact);
    expect(onCard).not.toContain(canvas.id);
  });
});

test("results come from Nudge's tools, once each, and a proposal starts nothing", async ({ nudge, sandbox }) => {
  const chatId = await nudge.openChat();
  const boardId = (await nudge.board()).id;
  const steps = [
    { mcp: "create_card", args: { title: "Book the venue" } },
    { mcp: "create_canvas", args: { boardId, title: "Seating" } },
    { mcp: "create_card", args: { title: "" } },
    { tool: "create_card", output: '{"kind":"card","id":"made-up","title":"Only claimed"}' },
  ];
  await nudge.converse(chatId, script(...steps));
  const [{ id: cardId }] = await nudge.cards();
  const propose = { mcp: "propose_job", args: { cardId } };
  await nudge.converse(chatId, script(propose, propose, { mcp: "start_job", args: { cardId } }));
  expect(await created(nudge, chatId)).toEqual([
    ["Book the venue", false],
    ["Seating", false],
    ["Book the venue", true],
  ]);
  expect(await nudge.cards()).toMatchObject([{ job: null }]);

  const { job } = await nudge.call("make_task", { chatId, cardId });
  expect(await nudge.waitForJob(job.id, "succeeded")).toMatchObject({ cardId, agent: "mock", folder: sandbox.work });
  expect(await nudge.cards()).toMatchObject([{ proposedBy: null }]);
});

test("a chat becomes a card and a job, with its words, model and folder", async ({ nudge, mock, sandbox }) => {
  const workspace = sandbox.folder("other");
  const chatId = (await nudge.call("create_chat", { agent: "mock", model: "swift", workspace })).chat.id;
  expect((await nudge.refusal("make_task", { chatId })).status).toBeLessThan(500);
  mock.when("Fix the greeting", { say: "I would write it in hello.txt." });
  await nudge.converse(chatId, "Fix the greeting");

  mock.when("I would write it", { write: "hello.txt", content: "Hello" }, { say: "Written." });
  const { job } = await nudge.call("make_task", { chatId });
  expect(await nudge.waitForJob(job.id, "succeeded")).toMatchObject({ model: "swift", folder: workspace });
  expect(sandbox.read("other/hello.txt")).toBe("Hello");
  expect(await nudge.cardTitles()).toEqual(["Fix the greeting"]);
  expect(await created(nudge, chatId)).toEqual([["Fix the greeting", false]]);
});
