import { once } from "node:events";
import { setImmediate, setTimeout } from "node:timers/promises";
import { readThroughClient, runThroughClient, writeThroughClient } from "./client.mjs";
import { rpcError } from "./rpc.mjs";
import { save, sendText, sendUpdate } from "./sessions.mjs";
import { isOpen, record } from "./state.mjs";
import { askPermission, callMcp, reportTool, runShell, tokenOf, writeFile } from "./tools.mjs";

/** @import { Step, Turn } from "./types.ts" */

/**
 * @param {Turn} turn
 * @param {Step} step
 */
export async function takeStep(turn, step) {
  const { session } = turn;
  if ("say" in step) return say(turn, step.say);
  if ("think" in step) return sendText(session, "agent_thought_chunk", step.think);
  if ("stream" in step) return stream(turn, step.stream, step.delay);
  if ("series" in step) return series(turn, step.series);
  if ("write" in step) return writeFile(turn, step.write, step.content);
  if ("shell" in step) return runShell(turn, step.shell);
  if ("mcp" in step) return callMcp(turn, step.mcp, step.args ?? {});
  if ("tool" in step) return reportTool(turn, step);
  if ("ask" in step) return askPermission(turn, step);
  if ("clientRead" in step) return readThroughClient(turn, step);
  if ("clientWrite" in step) return writeThroughClient(turn, step);
  if ("terminal" in step) return runThroughClient(turn, step);
  if ("list" in step)
    return Object.assign(turn, { last: JSON.stringify(step.list === "prompt" ? turn.blocks : process.env) });
  if ("bytes" in step)
    return process.stdout.write(Buffer.alloc((step.bytes.length / 2) * (step.repeat ?? 1), step.bytes, "hex"));
  if ("wait" in step) return wait(turn, step.wait);
  if ("hang" in step) return once(turn.cancelled.signal, "abort");
  if ("onCancel" in step) return Object.assign(turn, { onCancel: step.onCancel });
  if ("garbage" in step) return process.stdout.write(`${step.garbage}\n`);
  if ("fail" in step) throw rpcError(step.code ?? -32603, step.fail, step.data);
  if ("crash" in step) return new Promise(() => process.stderr.write(`${step.crash}\n`, () => process.exit(3)));
  if ("plan" in step) {
    const entries = step.plan.map(([content, status]) => ({ content, status, priority: "medium" }));
    return sendUpdate(session, { sessionUpdate: "plan", entries });
  }
  throw new Error(`The mock has no step ${JSON.stringify(step)}`);
}

/**
 * @param {Turn} turn
 * @param {string} template
 */
function say({ session, last }, template) {
  /** @type {Record<string, string>} */
  const values = { ...session.settings, last };
  const text = template.replace(/\$(LAST|MODEL|EFFORT|MODE)/g, (_, name) => values[name.toLowerCase()]);
  session.history.push({ sessionUpdate: "agent_message_chunk", text });
  save(session);
  return sendText(session, "agent_message_chunk", text);
}

/**
 * @param {Turn} turn
 * @param {number} count
 * @param {number} [delay]
 */
async function stream({ session, cancelled: { signal } }, count, delay) {
  for (let number = 1; number <= count; number++) {
    await sendText(session, "agent_message_chunk", `chunk ${number} `);
    if (delay) await setTimeout(delay, undefined, { signal });
    // Lets a cancel in.
    else if (number % 500 === 0) await setImmediate(undefined, { signal });
  }
}

/**
 * @param {Turn} turn
 * @param {number} count
 */
async function series({ session }, count) {
  for (let number = 1; number <= count; number++) {
    await sendText(session, "agent_thought_chunk", `Thought ${number}`);
    await sendText(session, "agent_message_chunk", `Message ${number}`);
  }
}

/**
 * @param {Turn} turn
 * @param {string} gate
 */
async function wait({ session, cancelled: { signal } }, gate) {
  record({ event: `wait:${gate}`, token: tokenOf(session) });
  while (!isOpen(gate)) await setTimeout(20, undefined, { signal });
}
