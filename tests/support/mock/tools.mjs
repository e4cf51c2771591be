// The steps that show as tool calls. As with a real agent, a tool that fails does not end the turn.
import { exec } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { request } from "./rpc.mjs";
import { sendUpdate } from "./sessions.mjs";

/** @import { Action, Json, Session, Turn } from "./types.ts" */

/**
 * @param {Turn} turn
 * @param {{ title: string, kind: string }} call
 * @param {() => Promise<{ text: string, status?: string, diff?: object }>} work
 */
export async function useTool(turn, call, work) {
  const toolCallId = randomUUID();
  await sendUpdate(turn.session, { sessionUpdate: "tool_call", toolCallId, status: "in_progress", ...call });
  const failed = (/** @type {Error} */ error) => ({ text: error.message, status: "failed", diff: undefined });
  const { text, status = "completed", diff } = await work().catch(failed);
  turn.last = text;
  const content = [diff ? { type: "diff", ...diff } : { type: "content", content: { type: "text", text } }];
  await sendUpdate(turn.session, { sessionUpdate: "tool_call_update", toolCallId, status, content });
}

/**
 * @param {Turn} turn
 * @param {Extract<Action, { tool: string }>} step
 */
export function reportTool(turn, { tool: title, kind = "other", status, output = "", repeat = 1 }) {
  return useTool(turn, { title, kind }, async () => ({ text: output.repeat(repeat), status }));
}

/**
 * @param {Turn} turn
 * @param {string} name
 * @param {string} newText
 */
export function writeFile(turn, name, newText) {
  return useTool(turn, { title: `Write ${name}`, kind: "edit" }, async () => {
    const path = resolve(turn.session.cwd, name);
    const oldText = existsSync(path) ? readFileSync(path, "utf8") : null;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, newText);
    return { text: `Wrote ${name}`, diff: { path, oldText, newText } };
  });
}

/**
 * @param {Turn} turn
 * @param {string} command
 */
export function runShell(turn, command) {
  return useTool(turn, { title: command, kind: "execute" }, async () => {
    const { stdout, stderr } = await promisify(exec)(command, { cwd: turn.session.cwd, signal: turn.cancelled.signal });
    return { text: stdout + stderr };
  });
}

/** Reject comes first and the ids mean nothing, so that a client can only choose by kind. */
const USUAL_OPTIONS = [
  ["0", "reject_once"],
  ["1", "allow_always"],
  ["2", "allow_once"],
];

/**
 * @param {Turn} turn
 * @param {Extract<Action, { ask: string }>} step
 */
export async function askPermission(turn, { ask: title, kind = "edit", options, command, path, background }) {
  const offered = (options ?? USUAL_OPTIONS).map(([optionId, kind]) => ({ optionId, name: kind, kind }));
  const locations = path ? [{ path: resolve(turn.session.cwd, path) }] : undefined;
  const answer = request("session/request_permission", {
    sessionId: turn.session.id,
    toolCall: { toolCallId: randomUUID(), title, kind, locations, rawInput: command && { command } },
    options: offered,
  });
  if (background) return;
  const { outcome } = await answer;
  turn.last = offered.find(({ optionId }) => optionId === outcome.optionId)?.kind ?? outcome.outcome;
}

/**
 * @param {Turn} turn
 * @param {string} name
 * @param {object} args
 */
export function callMcp(turn, name, args) {
  return useTool(turn, { title: `mcp__nudge__${name}`, kind: "other" }, async () => {
    const clientInfo = { name: "mock", version: "1.2.3" };
    await postMcp(turn.session, "initialize", { protocolVersion: MCP_VERSION, capabilities: {}, clientInfo });
    const { content, isError } = await postMcp(turn.session, "tools/call", { name, arguments: args });
    return { text: content[0].text, status: isError ? "failed" : "completed" };
  });
}

const MCP_VERSION = "2025-06-18";

/**
 * @param {Session} session
 * @param {string} method
 * @param {object} params
 * @returns {Promise<Json>}
 */
async function postMcp({ server }, method, params) {
  if (!server) throw new Error("The session has no http MCP server");
  const response = await fetch(server.url, {
    method: "POST",
    headers: {
      ...Object.fromEntries(server.headers.map(({ name, value }) => [name, value])),
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": MCP_VERSION,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
  const body = await response.text();
  if (!response.ok) throw new Error(`${response.status} ${body}`);
  const { result, error } = JSON.parse(body.match(/^data: ?(\{.*)$/m)?.[1] ?? body);
  if (error) throw new Error(error.message);
  return result;
}

/** @param {Session} session */
export function tokenOf({ server }) {
  return server?.headers.find(({ name }) => /^authorization$/i.test(name))?.value.replace("Bearer ", "");
}
