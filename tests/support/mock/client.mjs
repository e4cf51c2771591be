// The steps of an agent that leaves files and commands to its client.
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { request } from "./rpc.mjs";
import { useTool } from "./tools.mjs";

/** @import { Action, Turn } from "./types.ts" */

/**
 * @param {Turn} turn
 * @param {Extract<Action, { clientRead: string }>} step
 */
export function readThroughClient(turn, { clientRead: name, line, limit }) {
  const { id: sessionId, cwd } = turn.session;
  return useTool(turn, { title: `Read ${name}`, kind: "read" }, async () => {
    const { content } = await request("fs/read_text_file", { sessionId, path: resolve(cwd, name), line, limit });
    return { text: content };
  });
}

/**
 * @param {Turn} turn
 * @param {Extract<Action, { clientWrite: string }>} step
 */
export function writeThroughClient(turn, { clientWrite: name, content }) {
  const { id: sessionId, cwd } = turn.session;
  return useTool(turn, { title: `Write ${name}`, kind: "edit" }, async () => {
    await request("fs/write_text_file", { sessionId, path: resolve(cwd, name), content });
    return { text: `Wrote ${name}` };
  });
}

/**
 * @param {Turn} turn
 * @param {Extract<Action, { terminal: string }>} step
 */
export function runThroughClient(turn, { terminal: command, args, env: variables = {}, cwd, outputByteLimit, once }) {
  const sessionId = turn.session.id;
  return useTool(turn, { title: command, kind: "execute" }, async () => {
    const env = Object.entries(variables).map(([name, value]) => ({ name, value }));
    const { terminalId } = await request("terminal/create", { sessionId, command, args, env, cwd, outputByteLimit });
    const call = (/** @type {string} */ method) => request(`terminal/${method}`, { sessionId, terminalId });
    const [awaited, action] = once ?? [];
    while (awaited && !(await call("output")).output.includes(awaited)) await setTimeout(20);
    if (action === "kill") await call("kill");
    if (action !== "leave") await call("wait_for_exit");
    const text = JSON.stringify(await call("output"));
    if (action !== "leave") await call("release");
    return { text };
  });
}
