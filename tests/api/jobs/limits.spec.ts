import type { Job } from "../../../ui/src/api/types.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { prompts } from "../../support/jobs.ts";
import { Mock } from "../../support/mock.ts";

/** To the second, as the notice gives it. */
const RESET = Math.floor(Date.now() / 1000 + 2 * 3600) * 1000;
const NOTICE = `Claude AI usage limit reached|${RESET / 1000}`;
const parked = ({ resumesAt }: Job) => resumesAt;

test("a usage limit parks the agent's whole queue across a restart, and Try again tests it", async ({
  nudge,
  mock,
}) => {
  mock.when("Paint", { say: NOTICE });
  const jobs: Job[] = [];
  for (const room of ["hall", "attic", "porch", "study"]) jobs.push(await nudge.giveCard(`Paint the ${room}`));
  await nudge.waitForJob(jobs[3].id, parked);
  await nudge.restart();
  jobs.push(await nudge.giveCard("After the restart"));
  for (const { id } of jobs) {
    const { state, problem, resumesAt } = await nudge.waitForJob(id, parked);
    expect([state, problem]).toEqual(["queued", "outOfUsage"]);
    expect(Math.abs(new Date(resumesAt ?? 0).getTime() - RESET)).toBeLessThan(120_000);
  }
  expect(prompts(mock)).toHaveLength(1);

  mock.when("Paint", { say: "Done." });
  await nudge.call("retry_job", { jobId: jobs[1].id });
  for (const { id } of jobs) {
    expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({ resumesAt: null, problem: null });
  }
});

test("a parked job goes on by itself at the reset", async ({ nudge, mock }) => {
  const steps = script({ fail: "Rate limit. Try again in 1s.", unless: "reset" }, { say: "Done." });
  const { id } = await nudge.giveCard("Wait a moment", steps);
  await nudge.waitForJob(id, parked);
  mock.open("reset");
  expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({ answer: "Done." });
});

test("a job that is refused five times fails", async ({ nudge, mock }) => {
  const { id } = await nudge.giveCard("Hopeless", script({ fail: "Rate limit. Try again in 0.1s." }));
  expect(await nudge.waitForJob(id, "failed")).toMatchObject({ problem: "outOfUsage", needsYou: true });
  expect(prompts(mock)).toHaveLength(5);
});

test("the user may have such a job fail at once, or go to a fallback agent", async ({ nudge, mock, sandbox }) => {
  const spare = new Mock(sandbox, "spare", { name: "Spare", flags: ["--models", "Other"] }).install();
  mock.when("Paint it", { say: NOTICE });
  spare.when("Paint it", { say: "Painted." });
  await nudge.call("set_limit_plan", { resumeAfterLimit: false });
  const first = await nudge.giveCard("Paint it", "", { agent: "mock", model: "deep" });
  expect(await nudge.waitForJob(first.id, "failed")).toMatchObject({ problem: "outOfUsage", resumesAt: null });

  expect((await nudge.refusal("set_limit_plan", { fallbackAgent: "nobody", resumeAfterLimit: true })).message).toMatch(
    /nobody/,
  );
  await nudge.call("set_limit_plan", { fallbackAgent: "spare", resumeAfterLimit: true });
  await nudge.call("steer_job", { jobId: first.id, text: "Paint it blue" });
  const second = await nudge.giveCard("Paint it too", "", { agent: "mock" });
  for (const { id } of [first, second]) {
    expect(await nudge.waitForJob(id, "succeeded")).toMatchObject({ agentName: "Spare", answer: "Painted." });
  }
  expect(spare.journal("session/load")).toEqual([]);
});
