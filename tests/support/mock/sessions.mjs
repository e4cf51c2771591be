import { randomUUID } from "node:crypto";
import { options } from "./options.mjs";
import { rpcError, send } from "./rpc.mjs";
import { requireSignIn } from "./sign-in.mjs";
import { readState, writeState } from "./state.mjs";

/** @import { Json, McpServer, Session } from "./types.ts" */

/** @type {Map<string, Session>} */
const sessions = new Map();

const SETTINGS = [
  { id: "model", name: "Model", category: "model", options: choices(options.models) },
  { id: "effort", name: "Effort", category: "thought_level", options: choices(options.efforts) },
  { id: "mode", name: "Mode", category: "mode", options: choices(options.modes) },
].filter((setting) => setting.options.length > 0);

/** @param {string} names */
function choices(names) {
  return names
    .split(",")
    .filter(Boolean)
    .map((name) => ({ name, value: name.toLowerCase().replaceAll(" ", "-") }));
}

/**
 * Like some real agents, the mock forgets the model, effort and mode when a session is loaded.
 * @param {Json} params
 * @param {Pick<Session, "id" | "history" | "unfinished">} kept
 */
function open({ cwd, mcpServers = [] }, kept) {
  requireSignIn();
  const settings = Object.fromEntries(SETTINGS.map(({ id, options }) => [id, options[0].value]));
  const server = mcpServers.find((/** @type {McpServer} */ { type }) => type === "http");
  /** @type {Session} */
  const session = { ...kept, cwd, server, settings };
  sessions.set(session.id, session);
  save(session);
  // Like real agents, only once the session's id has been answered.
  if (options.commands) setImmediate(() => announceCommands(session));
  return session;
}

/** @param {Session} session */
function announceCommands(session) {
  const availableCommands = options.commands
    .split(",")
    .map((name) => ({ name, description: `Runs ${name}`, input: { hint: `what to ${name}` } }));
  return sendUpdate(session, { sessionUpdate: "available_commands_update", availableCommands });
}

/** @param {Json} params */
export function newSession(params) {
  return open(params, { id: randomUUID(), history: [] });
}

/**
 * @param {Json} params
 * @param {{ replay: boolean }} how
 */
export async function loadSession(params, { replay }) {
  const kept = readState(`session-${params.sessionId}`);
  if (!kept) throw rpcError(-32002, "No such session");
  const session = open(params, kept);
  for (const { sessionUpdate, text } of replay ? session.history : []) await sendText(session, sessionUpdate, text);
  return session;
}

/** @param {Json} params */
export function sessionOf({ sessionId }) {
  const session = sessions.get(sessionId);
  if (!session) throw rpcError(-32002, "No such session");
  return session;
}

/** @param {Session} session */
export function save({ id, history, unfinished }) {
  writeState(`session-${id}`, { id, history, unfinished });
}

/** @param {Session} session */
export function describeSettings({ settings }) {
  if (!options["dedicated-calls"]) {
    return { configOptions: SETTINGS.map((it) => ({ ...it, type: "select", currentValue: settings[it.id] })) };
  }
  const availableModels = choices(options.models).map(({ name, value }) => ({ name, modelId: value }));
  const availableModes = choices(options.modes).map(({ name, value }) => ({ name, id: value }));
  return {
    models: { availableModels, currentModelId: settings.model },
    modes: { availableModes, currentModeId: settings.mode },
  };
}

/** @param {Json} params */
export function setConfigOption(params) {
  const session = sessionOf(params);
  const offered = SETTINGS.find(({ id }) => id === params.configId)?.options.some(
    ({ value }) => value === params.value,
  );
  if (!offered) throw rpcError(-32602, `There is no ${params.configId} called ${params.value}`);
  session.settings[params.configId] = params.value;
  return describeSettings(session);
}

/**
 * @param {Session} session
 * @param {object} update
 */
export function sendUpdate(session, update) {
  return send({ method: "session/update", params: { sessionId: session.id, update } });
}

/**
 * @param {Session} session
 * @param {string} sessionUpdate
 * @param {string} text
 */
export function sendText(session, sessionUpdate, text) {
  return sendUpdate(session, { sessionUpdate, content: { type: "text", text } });
}
