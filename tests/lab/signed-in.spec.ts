import { readdirSync } from "node:fs";
import { expect } from "../support/fixtures.ts";
import { expectMainJobDone, MAIN_JOB } from "../support/main-job.ts";
import { AGENTS, labScript, PATIENCE, test } from "./lab.ts";

for (const { id: agent, name } of AGENTS) {
  test.describe(name, () => {
    test("is ready, with its models", async ({ nudge }) => {
      const status = await nudge.checkedAgent(agent, PATIENCE);
      expect(status).toMatchObject({
        name,
        readiness: "ready",
        advice: null,
        version: expect.stringMatching(/\d\.\d/),
      });
      expect(status.models.length).toBeGreaterThan(1);
    });

    test("takes a card to Review", async ({ nudge, sandbox }) => {
      const { id } = await nudge.giveCard("Write a greeting", labScript(...MAIN_JOB), { agent });
      expect(await expectMainJobDone(nudge, sandbox, id, PATIENCE)).toMatchObject({ agentName: name });
    });

    test("chats and creates a card, but leaves the folder alone", async ({ nudge, sandbox }) => {
      const create = { mcp: "create_card", args: { title: "From the chat" } };
      const text = labScript(create, { say: "Added it." }, { write: "stray.txt", content: "x" });
      const { messages = [] } = await nudge.converse(await nudge.openChat(agent), text, PATIENCE);
      expect(messages).toContainEqual({ role: "assistant", text: expect.stringContaining("Added it.") });
      expect(await nudge.cardTitles()).toEqual(["From the chat"]);
      expect(readdirSync(sandbox.work)).toEqual([]);
    });
  });
}
