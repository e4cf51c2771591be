import { createHash, randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Job } from "../../ui/src/api/types.ts";
import { cardIdOf } from "../support/client.ts";
import { expect, script, test } from "../support/fixtures.ts";
import { prompts, startRunner } from "../support/jobs.ts";

const JOBS = 200;
const SEED = process.env.NUDGE_TEST_SEED ?? randomUUID();

let draws = 0;
/** A whole number below `bound`. The seed repeats the choices, though not the machine's timing. */
function random(bound: number): number {
  return createHash("sha256").update(`${SEED} ${draws++}`).digest().readUInt32BE() % bound;
}

test.use({ concurrency: 2 });

// The sandbox fails the test if any process is left.
test("200 jobs each end exactly once while the board and a runner are killed at random", async ({
  nudge,
  mock,
  sandbox,
}) => {
  console.log(`NUDGE_TEST_SEED=${SEED}`);
  const start = () => startRunner(sandbox, "--cwd", sandbox.work, "--instance", "second", "--concurrency", "2");
  const ids: string[] = [];
  for (let number = 0; number < JOBS; number++) {
    const text = script({ stream: 1 + random(10), delay: 20 }, { shell: "sleep 0.1" }, { say: "Done." });
    ids.push((await nudge.giveCard(`Task ${number}.`, text, { agent: "mock" })).id);
  }

  const ended = new Map<string, Job>();
  let runner = await start();
  let kills = 0;
  while (ended.size < JOBS) {
    await setTimeout(random(1500));
    const victims = ["board", "runner", "both"][random(3)];
    if (victims !== "board") await runner.run.stop("SIGKILL");
    if (victims !== "runner") await nudge.kill().then(() => nudge.start());
    if (victims !== "board") runner = await start();
    expect(++kills, "the queue keeps moving").toBeLessThan(3 * JOBS);
    for (const id of ids.filter((id) => !ended.has(id))) {
      const job = await nudge.job(id);
      if (job.finishedAt) ended.set(id, job);
    }
  }
  await runner.run.stop();

  const { notifications } = await nudge.call("my_notifications", { limit: 1000 });
  const turns = prompts(mock);
  for (const job of ended.values()) {
    const succeeded = job.state === "succeeded";
    expect(await nudge.job(job.id)).toEqual(job);
    if (!succeeded) expect(job).toMatchObject({ state: "failed", error: expect.stringContaining("three times") });
    expect(await nudge.listOf(cardIdOf(job))).toBe(succeeded ? "Review" : "In progress");
    expect(notifications.filter(({ cardId }) => cardId === job.cardId)).toMatchObject([
      { kind: succeeded ? "jobSucceeded" : "jobNeedsYou" },
    ]);
    expect(job.attempt).toBeLessThanOrEqual(3);
    expect(turns.filter((text) => text.includes(job.cardTitle)).length).toBeLessThanOrEqual(job.attempt);
  }
  const count = (accept: (job: Job) => boolean) => [...ended.values()].filter(accept).length;
  const resumed = count(({ state, attempt }) => state === "succeeded" && attempt > 1);
  const failed = count(({ state }) => state === "failed");
  console.log(`${kills} kills; ${resumed} jobs resumed and succeeded; ${failed} were cut off three times.`);
  expect(resumed).toBeGreaterThan(0);
  expect(failed).toBeLessThan(JOBS / 4);
});
