import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Sandbox } from "../support/sandbox.ts";
import { PEER_NODE } from "./peers.ts";

export async function inSandbox<T>(work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = new Sandbox(PEER_NODE);
  try {
    return await work(sandbox);
  } catch (error) {
    // Printed now, since the processes that it leaves behind will raise another.
    console.error(error);
    throw error;
  } finally {
    await sandbox.dispose();
  }
}

/** Milliseconds, and what the work returned. */
export async function timed<T>(work: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** The median of each figure over `count` samples, after one that warms the caches. */
export async function medians<Key extends string>(
  count: number,
  sample: () => Promise<Record<Key, number>>,
): Promise<Record<Key, number>> {
  const result = await sample();
  const samples: Record<Key, number>[] = [];
  while (samples.length < count) samples.push(await sample());
  for (const key in result) result[key] = samples.map((figures) => figures[key]).sort((a, b) => a - b)[count >> 1];
  return result;
}

export async function medianTime(count: number, work: () => Promise<unknown>): Promise<number> {
  return (await medians(count, async () => ({ time: (await timed(work))[0] }))).time;
}

/** The summed PSS, in MiB, of the sandbox's processes that match, once they have had a moment to go idle. */
export async function idleMemory(sandbox: Sandbox, seconds: number, pattern = /./): Promise<number> {
  await setTimeout(seconds * 1000);
  const processes = sandbox.processes().filter(({ command }) => pattern.test(command));
  if (processes.length === 0) throw new Error("There is no process to measure.");
  const pss = (pid: number) => Number(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").match(/^Pss: +(\d+)/m)?.[1]);
  return processes.reduce((sum, { pid }) => sum + pss(pid), 0) / 1024;
}
