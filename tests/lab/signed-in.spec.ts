import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { button, Screen } from "../page/screen.ts";
import { expect, openPaired } from "../support/fixtures.ts";
import { copyOf } from "../support/folder.ts";
import { expectMainJobDone, MAIN_JOB } from "../support/main-job.ts";
import { wholeTranscript } from "../support/transcript.ts";
import { waitFor } from "../support/wait.ts";
import { AGENTS, labScript, lastModelRequest, PATIENCE, test } from "./lab.ts";

test("all agents are ready, with their models", async ({ nudge }) => {
  for (const { id, name } of AGENTS) {
    const status = await nudge.checkedAgent(id, PATIENCE);
    expect(status).toMatchObject({ name, readiness: "ready", advice: null });
    expect(status.models.length).toBeGreaterThan(1);
  }
});

for (const { id: agent, name, otherModel } of AGENTS) {
  test.describe(name, () => {
    test("passes the probe", ({ sandbox }) => {
      const printed = execFileSync(sandbox.nudgeMcp, ["probe", agent, "--json"], { env: sandbox.env, stdio: "pipe" });
      expect(JSON.parse(String(printed))).toMatchObject({ passed: true, dimensions: { loadSession: "yes" } });
    });

    test("takes a card to Review, and cannot write outside its folder", async ({ nudge, sandbox }) => {
      const outside = join(sandbox.env.HOME, "outside.txt");
      const strays = [{ write: outside, content: "x" }, { shell: `echo x > '${outside}'` }];
      const { id } = await nudge.giveCard("Write a greeting", labScript(...strays, ...MAIN_JOB), { agent });
      expect(await expectMainJobDone(nudge, sandbox, id, PATIENCE)).toMatchObject({ agentName: name });
      expect(existsSync(outside)).toBe(false);
      const entries = await wholeTranscript(nudge, { jobId: id });
      expect(entries).toContainEqual(expect.objectContaining({ kind: "notice", problem: "blocked" }));
    });

    test("chats without changing the folder, and resumes with its model after a restart", async ({
      nudge,
      sandbox,
    }) => {
      const chatId = (await nudge.call("create_chat", { agent, model: otherModel })).chat.id;
      const create = { mcp: "create_card", args: { title: "From the chat" } };
      const strays = [{ write: "stray.txt", content: "x" }, { shell: "touch stray.txt" }];
      await nudge.converse(chatId, labScript(create, ...strays, { say: "The word is marmalade." }), PATIENCE);
      expect(await nudge.cardTitles()).toEqual(["From the chat"]);
      expect(readdirSync(sandbox.work)).toEqual([]);

      await nudge.restart();
      const again = labScript({ mcp: "create_card", args: { title: "After the restart" } }, { say: "Still here." });
      const { messages = [] } = await nudge.converse(chatId, again, PATIENCE);
      const replies = messages.filter(({ role }) => role === "assistant").map(({ text }) => text);
      expect(replies.join("").match(/marmalade|Still here/g)).toEqual(["marmalade", "Still here"]);
      expect(await nudge.cardTitles()).toEqual(["From the chat", "After the restart"]);
      const request = lastModelRequest();
      expect(JSON.stringify(request.body)).toContain("The word is marmalade.");
      expect(request.model).toContain(otherModel.replace(/^\w+[/:]|(?<=-2)-1$/g, ""));
    });

    // The fixture fails any test that leaves a process behind.
    test("is stopped in the middle of a command", async ({ nudge, sandbox }) => {
      const { id } = await nudge.giveCard("Wait", labScript({ shell: "touch started; tail -f /dev/null" }), { agent });
      await waitFor("the command", () => existsSync(join(copyOf(sandbox, id), "started")), Boolean, PATIENCE);
      await nudge.call("cancel_job", { jobId: id });
      await nudge.waitForJob(id, "cancelled");
    });
  });
}

test("Claude's card shows as a result, and one press makes the chat a task", async ({ nudge, sandbox, page }) => {
  const { chat } = new Screen(page);
  const chatId = await nudge.openChat("claude");
  const create = { mcp: "create_card", args: { title: "From the chat" } };
  await nudge.converse(chatId, labScript(create, { say: "I added a card." }), PATIENCE);
  // The chat can only read. The job gets the chat's words, and so takes the same steps.
  await nudge.converse(chatId, labScript({ write: "hello.txt", content: "Hello" }, { say: "Tried." }), PATIENCE);
  await nudge.call("rename_chat", { chatId, title: "Write a greeting" });
  expect(readdirSync(sandbox.work)).toEqual([]);

  await openPaired(page, nudge);
  await button(chat, "Write a greeting").click();
  await expect(chat.getByRole("article", { name: "Card: From the chat" })).toContainText("Card · Backlog");
  await button(chat, "Make this a task").click();
  await expect(chat.getByRole("article").last()).toContainText("Ready for review", { timeout: PATIENCE });
  expect(sandbox.read("work/hello.txt")).toBe("Hello");
});
