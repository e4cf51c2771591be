import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { PipelineState } from "../../../ui/src/api/types.ts";
import type { Client } from "../../support/client.ts";
import { expect, script } from "../../support/fixtures.ts";
import { REPOSITORY, test } from "../../support/github.ts";
import { agentAt, askAgent, gated } from "../../support/jobs.ts";
import type { Sandbox } from "../../support/sandbox.ts";

const VALUE = "the-private-input-value";
const DEPLOY = { workflow: "deploy.yml", inputs: [{ name: "target", value: VALUE }] };
const PASSED = { status: "completed", conclusion: "success" } as const;

async function pipelineIs(client: Client, jobId: string, state: PipelineState) {
  return (await client.waitForJob(jobId, ({ pipelines }) => pipelines.at(-1)?.state === state)).pipelines.at(-1);
}

function filesWithValue(sandbox: Sandbox): string[] {
  return sandbox.nudgeFiles().filter((path) => statSync(path).isFile() && readFileSync(path).includes(VALUE));
}

test("a workflow is dispatched once and followed to its end, across a crash", async ({
  github,
  nudge,
  mock,
  sandbox,
}) => {
  mock.when("Ship it", { mcp: "run_ci_workflow", args: DEPLOY }, { say: "$LAST" });
  const { id } = await nudge.giveCard("Ship it");
  expect(await pipelineIs(nudge, id, "queued")).toMatchObject({
    workflow: "Deploy",
    branch: "trunk",
    inputNames: ["target"],
    url: `https://github.com/${REPOSITORY}/actions/runs/100`,
  });
  github.runs[0].status = "in_progress";
  await nudge.kill();
  await nudge.start();
  await pipelineIs(nudge, id, "running");
  expect((await nudge.job(id)).state).toBe("running");

  Object.assign(github.runs[0], PASSED);
  expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({
    attempt: 2,
    answer: expect.stringContaining("success"),
    pipelines: [{ state: "completed", conclusion: "success" }],
  });
  expect(github.dispatches).toEqual([{ ref: "trunk", inputs: { target: VALUE } }]);
  expect(filesWithValue(sandbox)).toEqual([]);
});

test("only other inputs or `again` start another run, however GitHub answers", async ({
  github,
  nudge,
  mock,
  sandbox,
}) => {
  const { id } = await nudge.giveCard("Ship it", gated("end"));
  const agent = await agentAt(nudge, mock, "end");
  const run = async (input: object) => (await agent.call("run_ci_workflow", { ...DEPLOY, ...input })).pipeline;
  expect((await agent.call("list_ci_workflows", {})).workflows).toMatchObject([{ id: 7, name: "Deploy" }]);

  github.newRuns = PASSED;
  for (const same of [{}, { workflow: "Deploy" }, { workflow: "7", ref: "trunk" }]) {
    expect(await run(same)).toMatchObject({ runId: 100 });
  }
  github.answer = "nothing";
  expect(await run({ again: true })).toMatchObject({ runId: 101, conclusion: "success" });
  github.answer = "gatewayError";
  for (const _ of ["first", "repeated"]) await agent.post("run_ci_workflow", { ...DEPLOY, ref: "next" });
  expect(github.dispatches).toHaveLength(3);

  github.answer = "refusal";
  const refused = await agent.post("run_ci_workflow", { ...DEPLOY, ref: "refused" });
  expect(refused.text).toContain("not in the list of allowed values");
  await pipelineIs(nudge, id, "refused");

  Object.assign(github, { answer: "details", newRuns: {} });
  expect(await run({ inputs: { target: "other" }, wait: false })).toMatchObject({ runId: 103, conclusion: null });
  mock.open("end");
  await nudge.waitForJob(id, "succeeded");
  Object.assign(github.runs[3], { status: "completed", conclusion: "failure" });
  expect(await pipelineIs(nudge, id, "completed")).toMatchObject({ runId: 103, conclusion: "failure" });
  expect(filesWithValue(sandbox)).toEqual([]);
});

test("equal calls at once share one run", async ({ github, nudge, mock }) => {
  await nudge.giveCard("Ship it", gated("end"));
  const agent = await agentAt(nudge, mock, "end");
  github.newRuns = PASSED;
  const results = await Promise.all([1, 2, 3].map(() => agent.call("run_ci_workflow", DEPLOY)));
  expect(results.map(({ pipeline }) => pipeline.runId)).toEqual([100, 100, 100]);
});

test("a run that Nudge stopped watching is not shown as running for ever", async ({ github, nudge }) => {
  const dispatch = { mcp: "run_ci_workflow", args: { ...DEPLOY, wait: false } };
  const { id } = await nudge.giveCard("Ship it", script(dispatch, { say: "Started." }));
  await nudge.waitForJob(id, "succeeded");
  await nudge.stop();
  Object.assign(github.runs[0], PASSED);
  await nudge.start();
  await pipelineIs(nudge, id, "unknown");
});

test("the CI tools are for work on the board's repository, and say what is missing", async ({
  github,
  nudge,
  mock,
  mcp,
  sandbox,
}) => {
  const job = await nudge.giveCard("Ship it", gated("end"));
  const agent = await agentAt(nudge, mock, "end");
  expect(await (await mcp.http(agent)).toolNames()).toContain("run_ci_workflow");
  expect((await agent.refusal("run_ci_workflow", { ...DEPLOY, repository: "example/other" })).status).toBe(400);
  expect((await agent.refusal("run_ci_workflow", { workflow: "../../nothing" })).message).toMatch(/deploy\.yml/);
  rmSync(join(sandbox.home, ".config/gh/hosts.yml"));
  expect((await agent.refusal("list_ci_workflows")).message).toContain("gh auth login");
  rmSync(join(sandbox.bin, "gh"));
  expect((await agent.refusal("list_ci_workflows")).message).toMatch(/install/i);
  mock.open("end");

  await askAgent(nudge, job.cardId, script({ wait: "question" }));
  expect((await (await agentAt(nudge, mock, "question")).refusal("run_ci_workflow", DEPLOY)).status).toBe(403);
  const defaults = { repository: "example/../other" };
  expect((await nudge.refusal("set_board_defaults", { boardId: job.boardId, defaults })).status).toBe(400);
  expect(github.dispatches).toEqual([]);
});
