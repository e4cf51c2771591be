import { readState } from "./state.mjs";

/**
 * The script that a prompt asks for, if any.
 * @param {string} prompt
 * @returns {import("./types.ts").Step[] | undefined}
 */
export function scriptIn(prompt) {
  const encoded = [...prompt.matchAll(/MOCK64:([\w-]+)/g)].at(-1)?.[1];
  const json = encoded ? Buffer.from(encoded, "base64url").toString() : prompt.match(/MOCK(\[.*\])/)?.[1];
  if (json) return JSON.parse(json);
  return Object.entries(readState("scripts") ?? {}).findLast(([text]) => prompt.includes(text))?.[1];
}
