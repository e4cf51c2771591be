import { Nudge } from "../support/nudge.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { idleMemory, inSandbox, medians, timed } from "./measure.ts";

export interface Server {
  stop(): Promise<unknown>;
}

/** Prepares a sandbox, and returns the function that starts a server in it. */
export type SetUp = (sandbox: Sandbox) => Promise<() => Promise<Server>>;

/** From spawn until ready, and the memory of all its processes after `idleSeconds`. */
export function startCost(
  setUp: SetUp,
  samples: number,
  idleSeconds: number,
): Promise<{ time: number; memory: number }> {
  return inSandbox(async (sandbox) => {
    const start = await setUp(sandbox);
    return medians(samples, async () => {
      const [time, server] = await timed(start);
      const memory = await idleMemory(sandbox, idleSeconds);
      await server.stop();
      return { time, memory };
    });
  });
}

export const setUpNudge: SetUp = async (sandbox) => () => new Nudge(sandbox).start();
