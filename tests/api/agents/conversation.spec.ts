import { expect, script, test } from "../../support/fixtures.ts";
import { wholeTranscript } from "../../support/transcript.ts";
import { inJob, replyTo } from "../../support/turns.ts";

test("a confined agent's request is answered by the option's kind, never its id or place", async ({ nudge }) => {
  const chosen = (...options: [string, string][]) => inJob(nudge, { ask: "Edit", options });
  const misleading: [string, string] = ["allow_once", "reject_once"];
  expect(await chosen(misleading, ["proceed", "allow_always"], ["cancel", "allow_once"])).toBe("allow_once");
  expect(await chosen(["x", "allow_always"], misleading)).toBe("allow_always");
  expect(await chosen(misleading)).toBe("cancelled");
  expect(await inJob(nudge, { ask: "Do something new", kind: "teleport" })).toBe("allow_once");
});

for (const { flags, effort, calls } of [
  { flags: [], effort: "high", calls: ["session/set_config_option"] },
  { flags: ["--dedicated-calls"], effort: "low", calls: ["session/set_model", "session/set_mode"] },
]) {
  test.describe(`with ${calls.join(" and ")}`, () => {
    test.use({ mockAgent: { flags: [...flags, "--modes", "Bold,Careful"], settings: { asking_mode: "careful" } } });
    test.beforeEach(({ sandbox }) => {
      sandbox.env.NUDGE_CONFINEMENT = "none";
    });

    test("the settings are made, and made again after a resume", async ({ nudge, mock }) => {
      expect((await nudge.checkedAgent("mock")).models.map(({ name }) => name)).toEqual(["Swift", "Deep"]);
      const { chat } = await nudge.call("create_chat", { agent: "mock", model: "Deep", effort: "high" });
      const question = script({ say: "$MODEL $EFFORT $MODE" });
      expect(await replyTo(nudge, chat.id, question)).toBe(`deep ${effort} careful`);
      await nudge.restart();
      expect(await replyTo(nudge, chat.id, question)).toBe(`deep ${effort} careful`);
      expect(mock.journal("session/load")).toHaveLength(1);
      const used = mock.journal().filter(({ event }) => event.startsWith("session/set_"));
      expect(new Set(used.map(({ event }) => event))).toEqual(new Set(calls));
    });
  });
}

test("a model that the agent lacks is refused with the ones it has", async ({ nudge }) => {
  const { id } = await nudge.giveCard("Try it", "", { model: "imaginary" });
  expect((await nudge.waitForJob(id, "failed")).error).toMatch(/imaginary.*swift, deep/);
});

test("the transcript has the plan, the changes, the tokens and the billing", async ({ nudge, sandbox }) => {
  sandbox.write("work/old.txt", "Before");
  const steps = script(
    { plan: [["Edit", "in_progress"]] },
    { write: "old.txt", content: "After" },
    { write: "new.txt", content: "New" },
    {
      plan: [
        ["Edit", "completed"],
        ["Rest", "pending"],
      ],
    },
  );
  const { id: jobId } = await nudge.waitForJob((await nudge.giveCard("Edit", steps)).id, "succeeded");
  const entries = await wholeTranscript(nudge, { jobId });
  const ofKind = (wanted: string) => entries.filter(({ kind }) => kind === wanted);
  expect(ofKind("plan")).toMatchObject([
    {
      steps: [
        { text: "Edit", status: "done" },
        { text: "Rest", status: "pending" },
      ],
    },
  ]);
  expect(ofKind("tool")).toMatchObject([
    { action: "edit", status: "done", edits: [{ path: "old.txt", before: "Before", after: "After" }] },
    { action: "edit", status: "done", edits: [{ path: "new.txt", before: null, after: "New" }] },
  ]);
  expect(ofKind("turnEnd")).toMatchObject([{ usage: { inputTokens: 1000, outputTokens: 50 }, billing: "signIn" }]);
});

test("an agent that never connects to the board's tools is given a command for them", async ({
  nudge,
  mock,
  sandbox,
}) => {
  const { id: cardId } = await nudge.addCard("Rename me");
  const command = `'${sandbox.nudgeMcp}' call`;
  mock.when("Rename me", { shell: `${command} update_card '${JSON.stringify({ cardId, title: "Renamed" })}'` });
  await nudge.waitForJob((await nudge.call("start_job", { cardId })).job.id, "succeeded");
  expect(mock.journal("session/prompt")[0].params.prompt[0].text).toMatch(/nudge-mcp' call/);
  expect(await nudge.cardTitles()).toEqual(["Renamed"]);
});
