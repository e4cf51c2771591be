import { expect, script, test } from "../../support/fixtures.ts";
import type { Step } from "../../support/mock.ts";
import { replyTo } from "../../support/turns.ts";

test("not installed, signed out and ready are told apart", async ({ nudge, mock }) => {
  expect(await nudge.checkedAgent("codex")).toMatchObject({ readiness: "notInstalled", offer: "install" });
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "ready", version: "1.2.3", advice: null });
  mock.signOut();
  await nudge.call("check_agents", { agent: "mock" });
  expect(await nudge.checkedAgent("mock")).toMatchObject({
    readiness: "signedOut",
    advice: expect.stringMatching(/sign in/i),
  });
});

const RESET = new Date(Math.ceil(Date.now() / 1000) * 1000 + 3 * 3_600_000);
const LIMITS: Record<string, Step> = {
  "an error code": { fail: `Try again at ${RESET.toISOString()}`, code: -32003 },
  "an error's data": { fail: `Internal error: resets ${RESET.toISOString()}`, data: { errorKind: "rate_limit" } },
  "an ordinary reply": { say: `Claude AI usage limit reached|${RESET.getTime() / 1000}` },
};

for (const [form, step] of Object.entries(LIMITS)) {
  test(`a usage limit in ${form} is shown with its end, until a turn works`, async ({ nudge }) => {
    const chatId = await nudge.openChat();
    expect((await nudge.converse(chatId, script(step))).messages?.at(-1)?.text).toMatch(/out of usage until/);
    await nudge.call("check_agents", {});
    const { readiness, resetsAt } = await nudge.checkedAgent("mock");
    expect([readiness, new Date(resetsAt ?? 0)]).toEqual(["outOfUsage", RESET]);
    await replyTo(nudge, chatId, script({ say: "Hello" }));
    expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "ready", resetsAt: null });
  });
}

test("an agent is ready again when its limit ends", async ({ nudge }) => {
  const { messages } = await nudge.converse(await nudge.openChat(), script({ fail: "Try again in 1s", code: 429 }));
  expect(messages?.at(-1)?.text).toMatch(/out of usage/);
  await expect
    .poll(() => nudge.checkedAgent("mock"), { intervals: [100] })
    .toMatchObject({ readiness: "ready", resetsAt: null });
});

test("a reply that only discusses limits is an answer", async ({ nudge }) => {
  const say = "The API answers 429 or 401 once the usage limit is reached. Try again at 8:59 PM, it says.";
  const job = await nudge.giveCard("Explain rate limits", script({ say }));
  expect(await nudge.waitForJob(job.id, "succeeded")).toMatchObject({ answer: say, problem: null });
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "ready" });
});

test("a sign-in that the model rejects counts as signed out", async ({ nudge }) => {
  await nudge.checkedAgent("mock");
  await nudge.converse(await nudge.openChat(), script({ fail: "Internal error", data: "401 Unauthorized" }));
  expect(await nudge.checkedAgent("mock")).toMatchObject({ readiness: "signedOut" });
});
