import { readdirSync } from "node:fs";
import { expect, script, test } from "../support/fixtures.ts";
import { Follower } from "../support/follow.ts";

test("a message gets a reply about the folder, and the chat is listed under it", async ({ nudge, mock, sandbox }) => {
  sandbox.write("work/notes.txt", "Buy milk");
  mock.when("What do my notes say?", { shell: "cat notes.txt" }, { say: "They say: $LAST" });
  const chatId = await nudge.openChat();
  expect((await nudge.call("send_message", { chatId, text: "What do my notes say?" })).chat.state).toBe("running");
  expect((await nudge.waitForChat(chatId)).messages).toEqual([
    { role: "user", text: "What do my notes say?" },
    { role: "assistant", text: "They say: Buy milk" },
  ]);
  const { chats } = await nudge.call("list_chats", {});
  expect(chats).toMatchObject([{ id: chatId, title: "What do my notes say?", workspace: sandbox.work }]);
});

test("a card that the agent creates reaches the board while it is still talking", async ({ nudge }) => {
  const follower = await Follower.fromNow(nudge);
  const text = script({ mcp: "create_card", args: { title: "From the chat" } }, { hang: true });
  await nudge.call("send_message", { chatId: await nudge.openChat(), text });
  await follower.untilCard("From the chat");
  expect(await nudge.cards()).toMatchObject([{ title: "From the chat", job: null }]);
});

test("a chat cannot change the folder", async ({ nudge, sandbox }) => {
  sandbox.write("work/notes.txt", "Mine");
  const writes = [{ write: "notes.txt", content: "Theirs" }, { shell: "touch new.txt" }];
  const { messages = [] } = await nudge.converse(await nudge.openChat(), script(...writes, { say: "$LAST" }));
  expect(messages[1].text).toMatch(/denied|not permitted|read-only/i);
  expect(readdirSync(sandbox.work)).toEqual(["notes.txt"]);
  expect(sandbox.read("work/notes.txt")).toBe("Mine");
});

for (const onCancel of [undefined, "error", "ignore"] as const) {
  test(`after Stop the same conversation goes on (on cancel: ${onCancel ?? "obey"})`, async ({ nudge, mock }) => {
    const chatId = await nudge.openChat();
    const text = script(...(onCancel ? [{ onCancel }] : []), { say: "Thinking" }, { wait: "never" });
    await nudge.call("send_message", { chatId, text });
    await mock.reached("never");
    await nudge.call("stop_chat", { chatId });
    expect(await nudge.waitForChat(chatId)).toMatchObject({ stopping: false });

    const { messages = [] } = await nudge.converse(chatId, script({ say: "Back again" }));
    expect(messages.filter(({ role }) => role === "assistant").map(({ text }) => text)).toEqual([
      "Thinking",
      "Back again",
    ]);
    expect(new Set(mock.journal("session/prompt").map(({ params }) => params.sessionId)).size).toBe(1);
  });
}

for (const history of ["load", "resume"]) {
  test.describe(`with an agent that has session/${history}`, () => {
    test.use({ mockAgent: { flags: ["--history", history] } });

    test("a chat goes on across restarts, on its model, with each message once", async ({ nudge, mock }) => {
      const { id: chatId } = (await nudge.call("create_chat", { agent: "mock", model: "deep" })).chat;
      const expected: string[] = [];
      for (const round of [1, 2, 3, 4]) {
        if (round > 1) await nudge.restart();
        const text = script({ say: `Reply ${round} from $MODEL` });
        expected.push(text, `Reply ${round} from deep`);
        expect((await nudge.converse(chatId, text)).messages?.map(({ text }) => text)).toEqual(expected);
      }
      expect(mock.journal(`session/${history}`)).toHaveLength(3);
    });
  });
}

test("a chat that was running at a crash of Nudge is usable afterwards", async ({ nudge, mock }) => {
  const chatId = await nudge.openChat();
  await nudge.call("send_message", { chatId, text: script({ wait: "never" }) });
  await mock.reached("never");
  await nudge.kill();
  await nudge.start();
  const { messages = [] } = await nudge.converse(chatId, script({ say: "Still here" }));
  expect(messages.at(-1)).toEqual({ role: "assistant", text: "Still here" });
});

test("a crash of the agent is explained in the chat", async ({ nudge }) => {
  const { messages = [] } = await nudge.converse(await nudge.openChat(), script({ crash: "Out of memory" }));
  expect(messages.at(-1)).toEqual({ role: "system", text: expect.stringContaining("Out of memory") });
});
