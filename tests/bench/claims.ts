import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Follower } from "../support/follow.ts";
import { Mock } from "../support/mock.ts";
import { Nudge } from "../support/nudge.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { inSandbox, medians, timed } from "./measure.ts";

/** From giving a card away until a runner has it, with this many finished jobs in the store. */
export function timeClaim(oldJobs: number): Promise<number> {
  return inSandbox(async (sandbox) => {
    new Mock(sandbox).install();
    const nudge = await new Nudge(sandbox).start();
    await nudge.waitForJob((await nudge.giveCard("Long ago")).id, "succeeded");
    await nudge.stop();
    copyTheJob(sandbox, oldJobs - 1);
    await nudge.start();
    await nudge.checkedAgent("mock");
    const { time } = await medians(31, () => claimOne(nudge));
    await nudge.stop();
    return time;
  });
}

async function claimOne(nudge: Nudge): Promise<{ time: number }> {
  const card = await nudge.addCard("Quick");
  const follower = await Follower.fromNow(nudge);
  const [time, jobId] = await timed(async () => {
    const { job } = await nudge.call("start_job", { cardId: card.id, agent: "mock" });
    await follower.until(() => follower.of("job").some(({ job }) => job.startedAt));
    return job.id;
  });
  await nudge.waitForJob(jobId, "succeeded");
  return { time };
}

/** In SQL, since working so many jobs would take hours. */
function copyTheJob(sandbox: Sandbox, copies: number): void {
  const store = join(sandbox.nudgeHome, "private/board.db");
  const sql = (text: string) => execFileSync("sqlite3", [store, text], { encoding: "utf8" }).trim();
  const columns = sql("SELECT group_concat(name) FROM pragma_table_info('jobs') WHERE name <> 'id'");
  sql(`INSERT INTO jobs (id, ${columns}) SELECT id || '-' || n, ${columns}
       FROM jobs, (SELECT value AS n FROM generate_series(1, ${copies}))`);
}
