import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { wholeTranscript } from "../../support/transcript.ts";
import { inChat, inJob, reporting } from "../../support/turns.ts";

test.beforeEach(({ sandbox }) => {
  sandbox.env.NUDGE_CONFINEMENT = "none";
});

test("an agent with no asking mode works only while the owner trusts it", async ({ nudge, mock }) => {
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "needsTrust", trusted: false });
  expect((await nudge.call("get_computer", {})).computer.confined).toBe(false);
  const { id: jobId } = await nudge.giveCard("Try it");
  expect(await nudge.waitForJob(jobId, (job) => job.problem)).toMatchObject({ problem: "needsTrust" });
  expect(mock.journal()).toEqual([]);
  await nudge.call("trust_agent", { agent: "mock", trusted: true });
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "ready", trusted: true });
  expect(await inJob(nudge, { tool: "Work", output: "Worked" })).toBe("Worked");
  await nudge.call("trust_agent", { agent: "mock", trusted: false });
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "needsTrust" });
});

test.describe("with an asking mode that the agent lacks", () => {
  test.use({ mockAgent: { settings: { asking_mode: "careful" } } });

  test("no turn starts", async ({ nudge, mock }) => {
    expect((await nudge.waitForJob((await nudge.giveCard("Try it")).id, "failed")).error).toContain("careful");
    expect(mock.journal("session/prompt")).toEqual([]);
  });
});

test.describe("with an asking mode", () => {
  test.use({ mockAgent: { flags: ["--modes", "Bold,Careful"], settings: { asking_mode: "careful" } } });

  test("writes are refused in a chat", async ({ nudge, sandbox }) => {
    expect(await inChat(nudge, { ask: "Edit", path: "new.txt" })).toBe("reject_once");
    expect(await inChat(nudge, { clientWrite: "new.txt", content: "x" })).toMatch(/denied/);
    expect(readdirSync(sandbox.work)).toEqual([]);
  });

  test("a job writes its folder unasked, and nothing else, even through a link", async ({ nudge, sandbox }) => {
    const outside = sandbox.folder("home/letters");
    symlinkSync(outside, join(sandbox.work, "link"));
    symlinkSync(join(outside, "absent.txt"), join(sandbox.work, "dangling"));
    expect(await inJob(nudge, { ask: "Edit", path: "new.txt" })).toBe("allow_once");
    expect(await inJob(nudge, { clientWrite: "new.txt", content: "x" })).toBe("Wrote new.txt");
    for (const path of [join(outside, "new.txt"), "link/new.txt", "dangling"]) {
      expect(await inJob(nudge, { clientWrite: path, content: "x" }), path).toMatch(/denied/);
    }
    expect(readdirSync(outside)).toEqual([]);
  });

  for (const kind of ["execute", "teleport", null]) {
    test(`a request of kind ${kind} goes to the user, and the first answer wins`, async ({ nudge, sandbox }) => {
      const allow = kind !== "teleport";
      const { id: jobId } = await nudge.giveCard("Ask", reporting({ ask: "Tidy up", kind, command: "rm old.txt" }));
      const approval = await nudge.approval();
      expect(approval).toMatchObject({
        agentName: "Mock",
        folder: sandbox.work,
        title: "Tidy up",
        detail: "rm old.txt",
      });
      const second = await new Client().pair(await nudge.newPairingUrl());
      expect(await second.approval()).toEqual(approval);
      await second.call("answer_approval", { approvalId: approval.id, allow });
      await nudge.call("answer_approval", { approvalId: approval.id, allow: !allow });
      expect((await nudge.waitForJob(jobId, "succeeded")).answer).toBe(allow ? "allow_once" : "reject_once");
      expect(await nudge.approvals()).toEqual([]);
      expect(await wholeTranscript(nudge, { jobId })).toContainEqual(
        expect.objectContaining({ id: approval.id, state: allow ? "allowed" : "refused" }),
      );
    });
  }

  test("one yes runs a command once", async ({ nudge, sandbox }) => {
    const command = "echo ran >> log.txt";
    const steps = reporting({ ask: "Log", kind: "execute", command }, { terminal: command }, { terminal: command });
    const { id } = await nudge.giveCard("Run", steps);
    await nudge.call("answer_approval", { approvalId: (await nudge.approval()).id, allow: true });
    const again = await nudge.approval();
    expect(again).toMatchObject({ title: "Run a command", detail: command });
    await nudge.call("answer_approval", { approvalId: again.id, allow: false });
    expect((await nudge.waitForJob(id, "succeeded")).answer).toContain("did not allow");
    expect(sandbox.read("work/log.txt")).toBe("ran\n");
  });

  for (const ending of ["failed", "cancelled"] as const) {
    test(`a request closes when its job has ${ending}, and a late answer is harmless`, async ({ nudge, mock }) => {
      const steps = script({ ask: "Run", kind: "execute", background: true }, { wait: "seen" }, { crash: "Gone" });
      const { id: jobId } = await nudge.giveCard("Ask", steps);
      const { id } = await nudge.approval();
      if (ending === "failed") mock.open("seen");
      else await nudge.call("cancel_job", { jobId });
      await nudge.waitForJob(jobId, ending);
      expect(await nudge.approvals()).toEqual([]);
      await nudge.call("answer_approval", { approvalId: id, allow: true });
      expect(await wholeTranscript(nudge, { jobId })).toContainEqual(expect.objectContaining({ id, state: "closed" }));
    });
  }
});
