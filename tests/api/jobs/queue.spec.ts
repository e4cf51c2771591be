import { rmSync } from "node:fs";
import type { Client } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { gated } from "../../support/jobs.ts";
import type { Step } from "../../support/mock.ts";
import { Nudge } from "../../support/nudge.ts";

function giveGated(client: Client, gate: string) {
  return client.giveCard(gate, gated(gate));
}

const STOPS: Record<string, Step[]> = {
  "stops when asked": [],
  "answers with an error": [{ onCancel: "error" }],
  "takes no notice": [{ onCancel: "ignore" }],
};

for (const [manner, steps] of Object.entries(STOPS)) {
  test(`Stop ends the job and its commands when the agent ${manner}`, async ({ nudge, sandbox }) => {
    const command = "tail -f /dev/null";
    const running = () => sandbox.processes().some((process) => process.command === command);
    const { id: jobId, cardId } = await nudge.giveCard("Endless", script(...steps, { shell: command }));
    await expect.poll(running).toBe(true);
    const { job } = await nudge.call("cancel_job", { jobId });
    expect(job.stopping || job.state === "cancelled").toBe(true);
    expect(await nudge.waitForJob(jobId, "cancelled")).toMatchObject({ stopping: false, attempt: 1, error: null });
    expect(await nudge.listOf(cardId)).toBe("Backlog");
    await expect.poll(running).toBe(false);
  });
}

test("Pause lets running jobs end and starts no new one, even after a restart", async ({ nudge, mock }) => {
  const running = await giveGated(nudge, "first");
  await mock.reached("first");
  await nudge.call("set_paused", { paused: true });
  const [held, dropped] = [await nudge.giveCard("Held"), await nudge.giveCard("Dropped")];
  mock.open("first");
  await nudge.waitForJob(running.id, "succeeded");
  await nudge.restart();
  await nudge.checkedAgent("mock");
  expect(await nudge.job(held.id)).toMatchObject({ state: "queued", startedAt: null });
  expect((await nudge.call("cancel_job", { jobId: dropped.id })).job.state).toBe("cancelled");

  await nudge.call("set_paused", { paused: false });
  await nudge.waitForJob(held.id, "succeeded");
  expect(mock.journal("session/prompt")).toHaveLength(2);
});

test.describe("with two slots", () => {
  test.use({ concurrency: 2 });

  test("two jobs run at once and the third waits for a slot", async ({ nudge, mock }) => {
    const jobs = [await giveGated(nudge, "a"), await giveGated(nudge, "b"), await giveGated(nudge, "c")];
    const states = () => Promise.all(jobs.map(async ({ id }) => (await nudge.job(id)).state));
    await Promise.all([mock.reached("a"), mock.reached("b")]);
    expect(await states()).toEqual(["running", "running", "queued"]);
    mock.open("b");
    await mock.reached("c");
    expect(await states()).toEqual(["running", "succeeded", "running"]);
  });
});

test.describe("with one slot", () => {
  test.use({ concurrency: 1 });

  for (const signal of ["SIGKILL", "SIGTERM"] as const) {
    test(`after ${signal} mid-job, that job resumes its conversation and the next one runs`, async ({
      nudge,
      mock,
    }) => {
      const [first, second] = [await giveGated(nudge, "first"), await nudge.giveCard("Second")];
      const before = await mock.reached("first");
      await nudge.stop(signal);
      await nudge.start();
      await mock.reached("first", 2);
      const headers = { authorization: `Bearer ${before.token}` };
      expect((await nudge.refusal("get_card", {}, { headers })).status).toBe(401);
      expect(mock.journal("session/load")).toHaveLength(1);

      mock.open("first");
      expect(await nudge.waitForJob(first.id, "succeeded")).toMatchObject({ attempt: 2, answer: "Done." });
      expect(await nudge.waitForJob(second.id, "succeeded")).toMatchObject({ attempt: 1 });
    });
  }
});

test("a job whose folder went away does not move to another unasked", async ({ nudge, mock, sandbox }) => {
  const job = await nudge.giveCard("Long", script({ wait: "first" }));
  await mock.reached("first");
  await nudge.call("set_workspace", { path: sandbox.folder("other") });
  await nudge.stop();
  rmSync(sandbox.work, { recursive: true });
  const restarted = await new Nudge(sandbox, []).start();
  expect(await restarted.waitForJob(job.id, "failed")).toMatchObject({
    problem: "folderMissing",
    folder: sandbox.work,
  });
  await restarted.stop();
});

test("a job that was cut off three times is not started a fourth", async ({ nudge, mock }) => {
  const { id } = await giveGated(nudge, "doomed");
  for (const attempt of [1, 2, 3]) {
    await mock.reached("doomed", attempt);
    await nudge.kill();
    await nudge.start();
  }
  expect((await nudge.waitForJob(id, "failed")).error).toMatch(/\w+ \w+/);
});

for (const signal of ["SIGINT", "SIGTERM"] as const) {
  test(`${signal} leaves no process, whatever the agents are doing`, async ({ nudge, sandbox }) => {
    const stubborn = script({ onCancel: "ignore" }, { shell: "trap '' TERM HUP; tail -f /dev/null & wait" });
    await nudge.giveCard("Stubborn", stubborn);
    await nudge.call("send_message", { chatId: await nudge.openChat(), text: stubborn });
    await expect.poll(() => sandbox.processes().filter(({ command }) => command.startsWith("tail"))).toHaveLength(2);
    expect(await nudge.stop(signal)).toMatchObject({ code: 0 });
    await expect.poll(() => sandbox.processes(), { timeout: 2000 }).toEqual([]);
  });
}
