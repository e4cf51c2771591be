import { setImmediate } from "node:timers/promises";
import { rpcError } from "./rpc.mjs";
import { scriptIn } from "./script.mjs";
import { save } from "./sessions.mjs";
import { requireSignIn } from "./sign-in.mjs";
import { isOpen } from "./state.mjs";
import { takeStep } from "./steps.mjs";

/** @import { Session, Turn } from "./types.ts" */

/** @type {Map<Session, Turn>} */
const turns = new Map();

/**
 * @param {Session} session
 * @param {{ text?: string }[]} blocks
 */
export async function prompt(session, blocks) {
  requireSignIn();
  const text = blocks.map((block) => block.text ?? "").join("\n");
  const words = text.replace(/<nudge-context>.*<\/nudge-context>/s, "").trim();
  const steps = scriptIn(text) ?? session.unfinished ?? [{ say: `Echo: ${words.split("\n").at(-1)}` }];
  /** @type {Turn} */
  const turn = { session, blocks, cancelled: new AbortController(), last: "" };
  const { signal } = turn.cancelled;
  turns.set(session, turn);
  session.history.push({ sessionUpdate: "user_message_chunk", text });
  session.unfinished = steps;
  save(session);
  try {
    for (const step of steps) {
      if (!step.unless || !isOpen(step.unless)) await takeStep(turn, step);
      await setImmediate(undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  session.unfinished = undefined;
  save(session);
  if (signal.aborted && turn.onCancel === "error") throw rpcError(-32800, "Request cancelled");
  const usage = { inputTokens: 1000, outputTokens: 50, totalTokens: 1050 };
  return { stopReason: signal.aborted ? "cancelled" : "end_turn", usage };
}

/** @param {Session} session */
export function cancel(session) {
  const turn = turns.get(session);
  if (turn?.onCancel !== "ignore") turn?.cancelled.abort();
}
