import { expect, script } from "../../support/fixtures.ts";
import { test } from "../../support/phone/fixtures.ts";

const ASK = script({ mcp: "ask_human", args: { question: "Red or blue?" } });
const ANSWER = script({ say: "It is blue." });

test("a phone answers a question in a shared folder, and cannot spoil a job elsewhere", async ({
  nudge,
  phone,
  sandbox,
}) => {
  const shared = await nudge.giveCard("Paint it", ASK);
  await nudge.waitForJob(shared.id, "waiting");
  await nudge.call("set_workspace", { path: sandbox.folder("private") });
  const { id: jobId } = await nudge.giveCard("Paint it in private", ASK);
  await nudge.waitForJob(jobId, "waiting");

  await phone.call("answer_job", { jobId: shared.id, text: ANSWER });
  await nudge.waitForJob(shared.id, "succeeded");
  for (const operation of ["answer_job", "steer_job"]) {
    expect((await phone.refusal(operation, { jobId, text: ANSWER })).status, operation).toBe(403);
  }
  expect((await phone.refusal("retry_job", { jobId })).status).toBe(403);
  await nudge.call("answer_job", { jobId, text: ANSWER });
  await nudge.waitForJob(jobId, "succeeded");
});
