import { test as base, expect, script } from "../../support/fixtures.ts";

const test = base.extend({
  sandbox: async ({ sandbox }, use) => {
    sandbox.write("nudge/config.toml", "quiet_after_seconds = 1\n");
    await use(sandbox);
  },
});

test("a job that goes quiet says since when, until it speaks again", async ({ nudge, mock }) => {
  const steps = script({ tool: "Build", status: "in_progress" }, { wait: "go" }, { stream: 1000, delay: 50 });
  const job = await nudge.giveCard("Build it", steps);
  const { quietSince } = await nudge.waitForJob(job.id, (job) => job.quietSince);
  expect(Date.now() - new Date(quietSince ?? 0).getTime()).toBeGreaterThanOrEqual(900);
  expect((await nudge.call("get_card", { cardId: job.cardId })).card.job).toMatchObject({ quietSince });
  mock.open("go");
  expect(await nudge.waitForJob(job.id, (job) => !job.quietSince)).toMatchObject({ state: "running" });
});

test.describe("without confinement", () => {
  test.use({ concurrency: 2, mockAgent: { settings: { asking_mode: "ask" }, flags: ["--modes", "Ask"] } });
  test.beforeEach(({ sandbox }) => {
    sandbox.env.NUDGE_CONFINEMENT = "none";
  });

  test("waiting for an approval is not being quiet", async ({ nudge }) => {
    const asking = await nudge.giveCard("Ask", script({ ask: "Run it", kind: "execute", command: "ls" }));
    await nudge.approval();
    const silent = await nudge.giveCard("Be silent", script({ hang: true }));
    await nudge.waitForJob(silent.id, (job) => job.quietSince);
    expect(await nudge.job(asking.id)).toMatchObject({ state: "running", quietSince: null });
  });
});
