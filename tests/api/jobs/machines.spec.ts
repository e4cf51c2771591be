import { execFileSync } from "node:child_process";
import { hostname } from "node:os";
import { join } from "node:path";
import { Client } from "../../support/client.ts";
import { test as base, expect, script } from "../../support/fixtures.ts";
import { gated, startRunner, waitForMachine } from "../../support/jobs.ts";
import { Nudge } from "../../support/nudge.ts";
import type { Sandbox } from "../../support/sandbox.ts";

const test = base.extend<{ board: Client }>({
  // `agent` serves the board and works no jobs.
  board: async ({ sandbox, mock: _configuredFirst }, use) => {
    const run = sandbox.start(sandbox.nudgeMcp, ["agent", "--no-open", "--json", "--cwd", sandbox.work]);
    await use(await new Client().pair(JSON.parse(await run.firstLine()).pairingUrl));
    await run.stop();
  },
});

/** As if five minutes had passed without a word from any runner. */
function missHeartbeats(sandbox: Sandbox): void {
  const earlier = `UPDATE machines SET last_seen_at = last_seen_at - 300000;
                   UPDATE jobs SET lease_ends_at = lease_ends_at - 300000`;
  execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(sandbox.nudgeHome, "private/board.db"), earlier]);
}

test("a runner reports itself and its agents, reloads, says goodbye, and comes back as the same machine", async ({
  board,
  mock,
  sandbox,
}) => {
  mock.signOut();
  const { run, machineId } = await startRunner(sandbox, "--cwd", sandbox.work, "--concurrency", "2", "--save");
  const mockIs = (readiness: string) =>
    waitForMachine(board, machineId, ({ agents }) =>
      agents.some((it) => it.id === "mock" && it.readiness === readiness),
    );
  expect(await mockIs("signedOut")).toMatchObject({
    name: hostname(),
    health: "online",
    folder: sandbox.work,
    concurrency: 2,
    keptAliveBy: "terminal",
    recoveryCommand: expect.stringContaining("nudge-mcp runner"),
  });
  const job = await board.giveCard("Held", gated("end"), { agent: "mock" });
  await board.waitForJob(job.id, ({ problem }) => problem === "signedOut");
  mock.signIn();
  await board.call("reload_machine", { machineId });
  expect((await mockIs("ready")).agents).toContainEqual(
    expect.objectContaining({ version: "1.2.3", models: [expect.anything(), expect.anything()] }),
  );
  await mock.reached("end");
  await waitForMachine(board, machineId, ({ runningJobs }) => runningJobs === 1);
  expect((await board.refusal("forget_machine", { machineId })).status).toBe(409);

  expect(await run.stop("SIGINT")).toMatchObject({ code: 0 });
  expect((await board.call("list_machines", {})).machines).toMatchObject([{ health: "stopped", runningJobs: 0 }]);
  expect((await board.refusal("reload_machine", { machineId })).status).toBe(409);
  mock.open("end");
  const again = await startRunner(sandbox);
  expect(await board.waitForJob(job.id, "succeeded")).toMatchObject({ runnerId: machineId });
  expect((await board.call("list_machines", {})).machines).toMatchObject([
    { id: machineId, health: "online", folder: sandbox.work, concurrency: 2 },
  ]);
  await again.run.stop();
  expect((await board.call("forget_machine", { machineId })).machines).toEqual([]);
});

test("two instances share the queue, and a conversation goes back to its own", async ({ board, mock, sandbox }) => {
  const runners = [
    await startRunner(sandbox, "--cwd", sandbox.work),
    await startRunner(sandbox, "--cwd", sandbox.folder("clone"), "--instance", "second"),
  ];
  const jobs = [await board.giveCard("A", gated("end")), await board.giveCard("B", gated("end"))];
  await mock.reached("end", 2);
  mock.open("end");
  const done = await Promise.all(jobs.map(({ id }) => board.waitForJob(id, "succeeded")));
  expect(done.map(({ runnerId }) => runnerId).sort()).toEqual(runners.map(({ machineId }) => machineId).sort());
  for (const { id: jobId, runnerId, folder } of done) {
    await board.call("steer_job", { jobId, text: "Once more" });
    expect(await board.waitForJob(jobId, "succeeded")).toMatchObject({ runnerId, folder, attempt: 2 });
  }
  for (const { run } of runners) await run.stop();
});

test("a runner alone works what `call` queues, with its tools; nothing else takes its place", async ({
  mock: _configured,
  sandbox,
}) => {
  const call = async (name: string, input: object) =>
    JSON.parse((await sandbox.cli("call", name, JSON.stringify(input))).stdout);
  const { run } = await startRunner(sandbox, "--cwd", sandbox.work);
  const description = script({ mcp: "update_card", args: { title: "Renamed" } }, { say: "Done." });
  const { card } = await call("create_card", { title: "Alone", description });
  const { job } = await call("start_job", { cardId: card.id });
  await expect
    .poll(async () => (await call("get_job", { jobId: job.id })).job)
    .toMatchObject({ state: "succeeded", cardTitle: "Renamed" });

  const second = await sandbox.cli("runner", "--cwd", sandbox.work);
  expect([second.code === 0, second.stderr]).toEqual([false, expect.stringContaining("--instance")]);
  const nudge = await new Nudge(sandbox).start();
  expect((await nudge.call("get_computer", {})).computer.machineId).toBeNull();
  await nudge.stop();
  await run.stop();
});

test("a runner refuses flags that cannot work", async ({ sandbox }) => {
  for (const [flag, value, reason] of [
    ["--concurrency", "9", "1 to 8"],
    ["--concurrency", "0", "1 to 8"],
    ["--instance", "../up", "letters"],
    ["--cwd", `${sandbox.work}/missing`, "missing"],
  ]) {
    const { code, stderr } = await sandbox.cli("runner", flag, value);
    expect([code === 0, stderr]).toEqual([false, expect.stringContaining(reason)]);
  }
});

test("a runner that has died shows as offline, and Stop ends its job", async ({ board, mock, sandbox }) => {
  const { run, machineId } = await startRunner(sandbox, "--cwd", sandbox.work);
  const { id: jobId } = await board.giveCard("Orphan", gated("never"));
  await mock.reached("never");
  await run.stop("SIGKILL");
  missHeartbeats(sandbox);
  await waitForMachine(board, machineId, ({ health }) => health === "offline");
  expect((await board.call("cancel_job", { jobId })).job.state).toBe("cancelled");
});

test("another runner resumes the job of one that has died", async ({ board, mock, sandbox }) => {
  const { run } = await startRunner(sandbox, "--cwd", sandbox.work);
  const { id } = await board.giveCard("Orphan", gated("end"));
  await mock.reached("end");
  await run.stop("SIGKILL");
  missHeartbeats(sandbox);
  mock.open("end");
  const heir = await startRunner(sandbox, "--cwd", sandbox.work, "--instance", "heir");
  expect(await board.waitForJob(id, "succeeded")).toMatchObject({ runnerId: heir.machineId, attempt: 2 });
  await heir.run.stop();
});

test("after the computer has slept, one runner does not take the other's job", async ({ board, mock, sandbox }) => {
  const runners = [await startRunner(sandbox, "--cwd", sandbox.work)];
  const { id } = await board.giveCard("Long", gated("end"));
  await mock.reached("end");
  runners.push(await startRunner(sandbox, "--cwd", sandbox.work, "--instance", "second"));
  await waitForMachine(board, runners[1].machineId, ({ agents }) => agents.every(({ checking }) => !checking));
  missHeartbeats(sandbox);
  await board.giveCard("After waking", gated("awake"));
  await expect.poll(() => mock.journal().filter(({ event }) => event.startsWith("wait:"))).toHaveLength(2);
  const job = await board.job(id);
  for (const { run } of runners) await run.stop();
  expect(job).toMatchObject({ state: "running", attempt: 1, error: null });
});
