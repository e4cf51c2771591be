// JSON-RPC over stdio, one message a line.
import { once } from "node:events";
import { createInterface } from "node:readline";

/** @import { Handler, Json } from "./types.ts" */

/** @type {Map<number, (reply: Json) => void>} */
const waiting = new Map();
let nextId = 1;

/**
 * @param {number} code
 * @param {string} message
 * @param {unknown} [data]
 */
export function rpcError(code, message, data) {
  return Object.assign(new Error(message), { rpcCode: code, data });
}

/** @param {object} message */
export async function send(message) {
  if (!process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)) await once(process.stdout, "drain");
}

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<Json>}
 */
export function request(method, params) {
  const id = nextId++;
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ result, error }) => (error ? reject(new Error(JSON.stringify(error))) : resolve(result)));
    send({ id, method, params });
  });
}

/**
 * @param {Record<string, Handler>} handlers
 * @param {(method: string, params: Json) => void} observe
 */
export function serve(handlers, observe) {
  const lines = createInterface(process.stdin).on("close", () => process.exit());
  lines.on("line", async (line) => {
    const { id, method, params, ...response } = JSON.parse(line);
    if (!method) return waiting.get(id)?.(response);
    observe(method, params);
    const reply = await answer(handlers[method], params);
    if (id !== undefined) await send({ id, ...reply });
  });
}

/**
 * @param {Handler | undefined} handler
 * @param {Json} params
 */
async function answer(handler, params) {
  if (!handler) return { error: { code: -32601, message: "Method not found" } };
  try {
    return { result: await handler(params) };
  } catch (/** @type {Json} */ error) {
    return { error: { code: error.rpcCode ?? -32603, message: error.message, data: error.data } };
  }
}
