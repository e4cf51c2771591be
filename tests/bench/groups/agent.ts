import { Follower } from "../../support/follow.ts";
import { Mock, script } from "../../support/mock.ts";
import { Nudge } from "../../support/nudge.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { agentText, streamedText, wholeTranscript } from "../../support/transcript.ts";
import { inSandbox, medians, medianTime, timed } from "../measure.ts";
import { type Peer, runPeer } from "../peers.ts";
import { Rpc } from "../rpc.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = ["acpx"];

const CHUNKS = 20_000;
const FLOOD = script({ stream: CHUNKS });
const SHORT = script({ say: "Done." });

export function measure(): Promise<Row[]> {
  return inSandbox(async (sandbox) => {
    const mock = new Mock(sandbox).install();
    const agent = mock.command.map((word) => JSON.stringify(word)).join(" ");
    const acpx = (prompt: string) => runPeer(sandbox, "acpx", "--agent", agent, "exec", prompt);
    const acpxFlood = await medianTime(7, async () => expectFlood(await acpx(FLOOD)));

    const nudge = await new Nudge(sandbox).start();
    await nudge.checkedAgent("mock");
    const flood = await medians(7, () => chatTime(nudge));
    // In turns, so that a change in the machine's load falls on all three alike.
    const job = await medians(15, async () => {
      const own = await agentTime(sandbox, mock);
      return { ours: (await jobTime(nudge)) - own, acpx: (await timed(() => acpx(SHORT)))[0] - own };
    });
    await nudge.stop();
    return [
      {
        part: "Chat",
        measure: "20,000 chunks received and stored, agent's start included",
        unit: "ms",
        ours: flood.time,
        peer: ["acpx", acpxFlood],
        target: { times: 3 },
      },
      {
        part: "Job",
        measure: "queue to finished, less the agent's own time",
        unit: "ms",
        ours: job.ours,
        peer: ["acpx", job.acpx],
        target: { times: 15 },
      },
    ];
  });
}

function expectFlood(text: string): void {
  if (!text.includes(streamedText(CHUNKS).trim())) throw new Error("Some chunks did not arrive.");
}

async function chatTime(nudge: Nudge): Promise<{ time: number }> {
  const [time, chatId] = await timed(async () => {
    const chatId = await nudge.openChat();
    const follower = await Follower.fromNow(nudge);
    await nudge.call("send_message", { chatId, text: FLOOD });
    await follower.until(() =>
      follower.of("chat").some(({ chat }) => chat.id === chatId && chat.title && chat.state === "idle"),
    );
    return chatId;
  });
  expectFlood(agentText(await wholeTranscript(nudge, { chatId })));
  return { time };
}

async function jobTime(nudge: Nudge): Promise<number> {
  const card = await nudge.addCard("Quick", SHORT);
  const follower = await Follower.fromNow(nudge);
  const [time, jobId] = await timed(async () => {
    const { job } = await nudge.call("start_job", { cardId: card.id, agent: "mock" });
    await follower.until(() => follower.of("job").some(({ job }) => job.finishedAt));
    return job.id;
  });
  await nudge.waitForJob(jobId, "succeeded");
  return time;
}

/** The mock driven directly, from spawn to the end of its turn. */
async function agentTime(sandbox: Sandbox, { command: [program, ...args] }: Mock): Promise<number> {
  const [time, rpc] = await timed(async () => {
    const rpc = new Rpc(sandbox.start(program, args));
    await rpc.request("initialize");
    const { sessionId } = await rpc.request("session/new", { cwd: sandbox.work });
    await rpc.request("session/prompt", { sessionId, prompt: [{ type: "text", text: SHORT }] });
    return rpc;
  });
  await rpc.close();
  return time;
}
