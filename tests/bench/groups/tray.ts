import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { TrayApp } from "../../support/desktop/app.ts";
import { DesktopSession } from "../../support/desktop/session.ts";
import { idleMemory, inSandbox, medians } from "../measure.ts";
import { type Peer, setUpKanban } from "../peers.ts";
import { startCost } from "../servers.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = ["kanban"];

export async function measure(): Promise<Row[]> {
  const kanban = await startCost(setUpKanban, 3, 3);
  return inSandbox(async (sandbox) => {
    const session = await new DesktopSession(sandbox).start();
    const app = new TrayApp(sandbox);
    let pid = 0;
    const { memory } = await medians(3, async () => {
      await app.stop();
      pid = (await app.start("--hidden")).process.pid ?? 0;
      return { memory: await idleMemory(sandbox, 3, /nudge-desktop|WebKit/) };
    });
    const before = cpuSeconds(pid);
    await setTimeout(60_000);
    const cpu = ((cpuSeconds(pid) - before) / 60) * 100;
    await app.stop();
    await session.stop();
    const part = "Start";
    return [
      {
        part,
        measure: "tray app: idle memory, no window yet",
        unit: "MiB",
        ours: memory,
        peer: ["Cline Kanban", kanban.memory],
        target: { times: 2 },
      },
      { part, measure: "tray app: idle CPU over a minute", unit: "% of a core", ours: cpu, target: { under: 0.1 } },
    ];
  });
}

/** User and system time, with that of children that have ended. Linux counts in hundredths of a second here. */
function cpuSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return fields.slice(13, 17).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}
