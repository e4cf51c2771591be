import { expect, script, test } from "../../support/fixtures.ts";
import type { Step } from "../../support/mock.ts";
import { replyTo } from "../../support/turns.ts";

const hex = (text: string) => Buffer.from(text).toString("hex");
const INVALID_UTF8 = { bytes: "fffec3280a" };

test("noise between messages does no harm", async ({ nudge }) => {
  const noise = [
    { garbage: "Update available!" },
    { garbage: '{"half": ' },
    { garbage: "{}" },
    INVALID_UTF8,
    { bytes: "7bff0a" },
  ];
  expect(await replyTo(nudge, await nudge.openChat(), script(...noise, { say: "Fine" }))).toBe("Fine");
});

const FAULTS: [string, Step[], RegExp][] = [
  ["garbage and a crash", [{ garbage: "Segmentation fault" }, { crash: "Core dumped" }], /Segmentation fault/],
  ["invalid UTF-8 and a crash", [INVALID_UTF8, { crash: "Bad encoding" }], /Bad encoding/],
  ["half a message and a crash", [{ bytes: hex('{"jsonrpc":"2.') }, { crash: "Cut short" }], /Cut short/],
  ["a message over 64 MiB", [{ bytes: hex("{"), repeat: 65 << 20 }, { hang: true }], /64 MiB/],
  ["an error with its reason in the data", [{ fail: "Internal error", data: { details: "Disk full" } }], /Disk full/],
];

for (const [fault, steps, lastWords] of FAULTS) {
  test(`${fault}: one turn is lost, and the last words are shown`, async ({ nudge }) => {
    const chatId = await nudge.openChat();
    const { messages = [] } = await nudge.converse(chatId, script(...steps));
    expect(messages.at(-1)).toEqual({ role: "system", text: expect.stringMatching(lastWords) });
    expect(await replyTo(nudge, chatId, script({ say: "Back again" }))).toBe("Back again");
  });
}

test("after Stop, an agent that goes on is refused what it asks for", async ({ nudge, mock, sandbox }) => {
  const late = [{ clientWrite: "late.txt", content: "x" }, { terminal: "touch late.txt" }];
  const { id: jobId } = await nudge.giveCard(
    "Go",
    script({ onCancel: "ignore" }, { wait: "stopped" }, ...late, { hang: true }),
  );
  await mock.reached("stopped");
  await nudge.call("cancel_job", { jobId });
  await expect.poll(() => mock.journal("session/cancel"), { intervals: [20] }).toHaveLength(1);
  mock.open("stopped");
  await nudge.waitForJob(jobId, "cancelled");
  expect(() => sandbox.read("work/late.txt")).toThrow("ENOENT");
  expect(mock.journal("session/prompt")).toHaveLength(1);
});
