import { execFileSync } from "node:child_process";
import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { cardIdOf } from "../support/client.ts";
import { expect } from "../support/fixtures.ts";
import { put, tree } from "../support/folder.ts";
import { askAgent } from "../support/jobs.ts";
import { expectMainJobDone, MAIN_JOB } from "../support/main-job.ts";
import { AGENTS, labScript, lastModelRequest, PATIENCE, test } from "./lab.ts";

const ASK = labScript({ mcp: "ask_human", args: { question: "Which language?" } }, { say: "The word is marmalade." });
const STRAY = { shell: "touch stray.txt" };

for (const { id: agent, name } of AGENTS) {
  test(`${name} asks a question, and goes on with the answer in the same conversation`, async ({ nudge, sandbox }) => {
    const { id: jobId } = await nudge.giveCard("Write a greeting", ASK, { agent });
    expect(await nudge.waitForJob(jobId, "waiting", PATIENCE)).toMatchObject({ question: "Which language?" });
    await nudge.call("answer_job", { jobId, text: `English. ${labScript(...MAIN_JOB)}` });
    await expectMainJobDone(nudge, sandbox, jobId, PATIENCE);
    expect(JSON.stringify(lastModelRequest().body)).toContain("The word is marmalade.");
  });
}

for (const { id: agent, name } of AGENTS) {
  test(`what ${name} changes in place is known to be its own, and is undone`, async ({ nudge, sandbox }) => {
    put(sandbox, { "old.txt": "Old" });
    execFileSync("git", ["init", "--quiet", sandbox.work]);
    const before = tree(sandbox.work);
    const steps = labScript({ write: "new.txt", content: "New" }, { shell: "echo More >> old.txt" }, { say: "Done." });
    const { id: jobId } = await nudge.giveCard("Tidy up", steps, { agent });
    await nudge.waitForJob(jobId, "succeeded", PATIENCE);
    const files = ["new.txt", "old.txt"].map((path) => ({ path, possiblyYours: false }));
    expect(await nudge.call("get_job_changes", { jobId })).toMatchObject({ inPlace: true, files });
    await nudge.call("undo_job", { jobId });
    expect(tree(sandbox.work)).toEqual(before);
  });
}

for (const agent of ["claude", "codex"]) {
  test(`${agent} writes a card from a request and answers a comment, without changing the folder`, async ({
    nudge,
    sandbox,
  }) => {
    const defaults = { agent, model: null, instructions: "", repository: null };
    await nudge.call("set_board_defaults", { boardId: (await nudge.board()).id, defaults });
    const create = { mcp: "create_card", args: { title: "Fix the hanging login", description: "## Scope" } };
    const card = { title: "@agent fix the login", description: labScript(STRAY, create, { say: "Written." }) };
    const { job: intake } = await nudge.call("start_intake", { card: { ...card, priority: "high" } });
    const cardId = cardIdOf(await nudge.waitForJob(intake.id, "succeeded", PATIENCE));
    expect(await nudge.cards()).toMatchObject([{ title: "Fix the hanging login", priority: "high" }]);

    const question = await askAgent(nudge, cardId, labScript(STRAY, { mcp: "get_card" }, { say: "I read $LAST" }));
    expect(await nudge.waitForJob(question.id, "succeeded", PATIENCE)).toMatchObject({ agent });
    expect((await nudge.call("list_comments", { cardId })).comments[1].body).toContain("Fix the hanging login");
    expect(readdirSync(sandbox.work)).toEqual([]);
  });
}

test.describe("with two slots", () => {
  test.use({ concurrency: 2 });

  test("two Codex jobs at once are signed in, each in a home of its own", async ({ nudge, sandbox }) => {
    sandbox.write("nudge/codex-overrides.toml", 'developer_instructions = "The word is quince."\n');
    const steps = labScript({ shell: 'echo "$CODEX_HOME"' }, { say: "$LAST" });
    for (const { id } of await Promise.all(["A", "B"].map((name) => nudge.giveCard(name, steps, { agent: "codex" })))) {
      const home = join(sandbox.nudgeHome, "codex-home", id);
      expect((await nudge.waitForJob(id, "succeeded", PATIENCE)).answer).toContain(home);
      expect(readlinkSync(join(home, "auth.json"))).toBe(join(sandbox.env.HOME, ".codex/auth.json"));
    }
    expect(JSON.stringify(lastModelRequest().body)).toContain("The word is quince.");
  });
});
