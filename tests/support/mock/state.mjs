// The files through which the mock outlives its process and talks with the test.
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { options } from "./options.mjs";

/** @param {Omit<import("./types.ts").JournalEntry, "pid">} entry */
export function record(entry) {
  appendFileSync(join(options.state, "journal.jsonl"), `${JSON.stringify({ ...entry, pid: process.pid })}\n`);
}

/** @param {string} gate */
export function isOpen(gate) {
  return existsSync(join(options.state, `gate-${gate}`));
}

/** @param {string} name */
export function readState(name) {
  const path = join(options.state, `${name}.json`);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/**
 * By rename, since tests kill the mock at any moment.
 * @param {string} name
 * @param {unknown} value
 */
export function writeState(name, value) {
  const path = join(options.state, `${name}.json`);
  writeFileSync(`${path}.new`, JSON.stringify(value));
  renameSync(`${path}.new`, path);
}
