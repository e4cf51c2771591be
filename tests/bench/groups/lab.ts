import { setTimeout } from "node:timers/promises";
import { Follower } from "../../support/follow.ts";
import { Nudge } from "../../support/nudge.ts";
import { agentText, transcriptPage } from "../../support/transcript.ts";
import { inSandbox, medians, timed } from "../measure.ts";
import type { Peer } from "../peers.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = [];

export const HOW_TO_RUN = "It needs the agent lab: run `lab run -- scripts/bench lab`.";

const AGENTS = ["claude", "codex"];
/** About as long as it takes to type a short question. */
const TYPING_SECONDS = 5;
const PATIENCE = 120_000;

export function measure(): Promise<Row[]> {
  const { LAB_MODEL_URL, LAB_HOME, PATH } = process.env;
  if (!LAB_MODEL_URL || !LAB_HOME || !PATH) {
    console.error(`This group starts real agents. ${HOW_TO_RUN}`);
    process.exit(2);
  }
  return inSandbox(async (sandbox) => {
    Object.assign(sandbox.env, { HOME: LAB_HOME, PATH });
    const nudge = await new Nudge(sandbox).start();
    try {
      // No check of an agent may still be running beside the samples.
      for (const { id } of (await nudge.call("get_computer", {})).computer.agents) {
        await nudge.checkedAgent(id, PATIENCE);
      }
      const rows: Row[] = [];
      for (const agent of AGENTS) rows.push(await firstWordRow(nudge, agent));
      return rows;
    } finally {
      await nudge.stop();
    }
  });
}

async function firstWordRow(nudge: Nudge, agent: string): Promise<Row> {
  const { early, atSend } = await medians(5, async () => {
    const prepared = await nudge.openChat(agent);
    await setTimeout(TYPING_SECONDS * 1000);
    return {
      early: await firstWordTime(nudge, async () => prepared),
      atSend: await firstWordTime(nudge, () => nudge.openChat(agent)),
    };
  });
  const { name } = await nudge.checkedAgent(agent);
  return {
    part: "Chat",
    measure: `Send to first word in a new chat, after ${TYPING_SECONDS} s of typing, ${name} in the lab`,
    unit: "ms",
    ours: early,
    peer: ["started at Send", atSend],
    target: { times: 2 },
  };
}

async function firstWordTime(nudge: Nudge, getChat: () => Promise<string>): Promise<number> {
  const follower = await Follower.fromNow(nudge);
  const [time, chatId] = await timed(async () => {
    const chatId = await getChat();
    await nudge.call("send_message", { chatId, text: "Hello" });
    for (;;) {
      const seen = follower.seen.length;
      await follower.until(() => follower.seen.length > seen);
      const { entries } = await transcriptPage(nudge, { chatId });
      if (agentText(entries).includes("Echo")) return chatId;
      const ended = entries.some(({ kind }) => kind === "turnEnd" || kind === "notice");
      if (ended) throw new Error(`The agent did not reply: ${JSON.stringify(entries)}`);
    }
  });
  await nudge.waitForChat(chatId, undefined, PATIENCE);
  // Ends its agent, which would slow the next sample.
  await nudge.call("delete_chat", { chatId });
  return time;
}
