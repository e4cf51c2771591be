import { expect, test } from "../support/fixtures.ts";
import { Mock } from "../support/mock.ts";

test.use({ mockAgent: { flags: ["--silent"] } });

test("an agent that does not start is ended after a minute, and named with its version", async ({ nudge, sandbox }) => {
  new Mock(sandbox, "stuck", { name: "Stuck", flags: ["--silent-after-greeting"] }).install();
  const { id } = await nudge.giveCard("Hello?", "", { agent: "mock" });
  const [job, stuck] = await Promise.all([nudge.waitForJob(id, "failed", 90_000), nudge.checkedAgent("stuck", 90_000)]);
  expect(job.error).toContain("Mock did not start");
  expect(stuck).toMatchObject({ readiness: "broken", advice: expect.stringMatching(/Stuck.*1\.2\.3.*did not start/) });
  await expect.poll(() => sandbox.processes().filter(({ command }) => command.includes("--silent-after"))).toEqual([]);
});
