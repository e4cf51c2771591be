import { expect, script, test } from "../support/fixtures.ts";
import { agentText, streamedText, transcriptPage, wholeTranscript } from "../support/transcript.ts";

const MEBIBYTE = 1 << 20;

test("100,000 chunks arrive whole, and a 20 MB tool result is cut and says so", async ({ nudge }) => {
  test.slow();
  const flood = script({ stream: 100_000 }, { tool: "Print it all", output: "0123456789", repeat: 2_000_000 });
  const { id: jobId } = await nudge.giveCard("Flood", flood);
  await nudge.waitForJob(jobId, "succeeded", 150_000);

  const entries = await wholeTranscript(nudge, { jobId });
  expect(agentText(entries) === streamedText(100_000), "every chunk, once and in order").toBe(true);
  expect(Math.max(...entries.map((entry) => JSON.stringify(entry).length))).toBeLessThan(MEBIBYTE / 8);
  const preview = entries.find(({ kind }) => kind === "tool");
  expect(preview).toMatchObject({ status: "done", shortened: true });

  const [whole] = (await transcriptPage(nudge, { jobId }, { before: (preview?.index ?? 0) + 1, whole: true })).entries;
  const output = whole.kind === "tool" ? whole.output : "";
  expect(Math.abs(output.length - MEBIBYTE)).toBeLessThan(1000);
  expect(output.replace(/\d{10,}/g, "")).toContain("were cut here");
});

test("Stop gets through an endless flood", async ({ nudge }) => {
  const chatId = await nudge.openChat();
  await nudge.call("send_message", { chatId, text: script({ stream: Number.MAX_SAFE_INTEGER }) });
  await expect
    .poll(async () => agentText((await transcriptPage(nudge, { chatId })).entries).length)
    .toBeGreaterThan(50_000);
  await nudge.call("stop_chat", { chatId });
  expect(await nudge.waitForChat(chatId)).toMatchObject({ state: "idle", stopping: false });
});
