// Cursor and Kiro cannot be had for tests. These stand-ins behave as the two are reported to.
import { expect, test } from "../../support/fixtures.ts";
import { Mock, type Step } from "../../support/mock.ts";
import { probe, RUN_INTRO, WRITE_INTRO } from "../../support/probe.ts";
import { replyTo } from "../../support/turns.ts";

function asking(kind: string | null, allow: string, reject: string): Step {
  return {
    ask: "Use a tool",
    kind,
    options: [
      [reject, "reject_once"],
      [allow, "allow_once"],
    ],
  };
}

const KIRO_ASKS = asking(null, "allow_once", "reject_once");
const STAND_INS = [
  {
    agent: "cursor",
    program: "cursor-agent",
    flags: ["--anonymous", "--authenticate-first", "cursor_login", "--models", "default[],sonnet[thinking=true]"],
    beforeEdit: [],
    beforeCommand: asking("execute", "allow-once", "reject-once"),
    dimensions: {
      agentInfo: "no",
      "authenticate needed": "cursor_login",
      "Permission: edit": "does not ask",
      "Permission: execute": "asks",
      "Permission option id": "allow-once",
      "Model id format": "model[options]",
    },
  },
  {
    agent: "kiro",
    program: "kiro-cli",
    flags: ["--models", "auto,sonnet", "--refuse-sign-in", "Not supported"],
    beforeEdit: [KIRO_ASKS],
    beforeCommand: KIRO_ASKS,
    dimensions: {
      agentInfo: "yes",
      "authenticate needed": "no",
      "Permission kind field": "none",
      "Permission option id": "allow_once",
    },
  },
];

test.use({ mockAgent: false });

for (const { agent, program, flags, beforeEdit, beforeCommand, dimensions } of STAND_INS) {
  test.describe(program, () => {
    let standIn: Mock;
    test.beforeEach(({ sandbox }) => {
      standIn = new Mock(sandbox, agent, { state: `home/.${agent}`, flags: [...flags, "--pictures", "--efforts", ""] });
      standIn.installProgram(`bin/${program}`);
    });

    test("passes the probe, and is marked unverified", async ({ sandbox }) => {
      standIn.when("intro.sh", ...beforeEdit, WRITE_INTRO, beforeCommand, RUN_INTRO, { say: "$LAST" });
      const report = await probe(sandbox, agent);
      expect(report).toMatchObject({
        code: 0,
        unverified: true,
        dimensions: { ...dimensions, Execution: "local, asking" },
      });
    });

    test("works a card with a board tool", async ({ nudge, sandbox }) => {
      const { id: cardId } = await nudge.addCard("Rename me");
      const tool = { mcp: "update_card", args: { cardId, title: "Renamed" } };
      standIn.when("Rename me", tool, ...beforeEdit, { write: "a.txt", content: "Done" }, beforeCommand, {
        say: "$LAST",
      });
      const { id } = (await nudge.call("start_job", { cardId })).job;
      expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({ agent, answer: "allow_once" });
      expect(sandbox.read("work/a.txt")).toBe("Done");
      expect(await nudge.cardTitles()).toEqual(["Renamed"]);
    });

    test("resumes a conversation", async ({ nudge }) => {
      for (const text of ["Question 1", "Question 2"]) standIn.when(text, { say: `Answer to ${text}` });
      const chatId = await nudge.openChat(agent);
      await replyTo(nudge, chatId, "Question 1");
      await nudge.restart();
      const { messages = [] } = await nudge.converse(chatId, "Question 2");
      expect(messages.map(({ text }) => text)).toEqual([
        "Question 1",
        "Answer to Question 1",
        "Question 2",
        "Answer to Question 2",
      ]);
      expect(new Set(standIn.journal("session/prompt").map(({ params }) => params.sessionId)).size).toBe(1);
    });

    test("shows as signed out when it is", async ({ nudge }) => {
      standIn.signOut();
      expect(await nudge.checkedAgent(agent)).toMatchObject({ readiness: "signedOut", unverified: true });
    });
  });
}
