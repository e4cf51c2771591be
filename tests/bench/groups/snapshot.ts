import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { provide } from "../../support/confinement.ts";
import { Mock, script } from "../../support/mock.ts";
import { Nudge } from "../../support/nudge.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { waitFor } from "../../support/wait.ts";
import { inSandbox, medians, timed } from "../measure.ts";
import type { Peer } from "../peers.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = [];

const FILES = 50_000;
const EDITS = 10;
const PATIENCE = 300_000;

export function measure(): Promise<Row[]> {
  return inSandbox(async (sandbox) => {
    provide(sandbox, "git");
    const paths = Array.from({ length: FILES }, (_, index) =>
      sandbox.write(`work/${index % 500}/${index}.txt`, prose()),
    );
    const { first, gitFirst, again, gitAgain } = await medians(3, () => sample(sandbox, paths.slice(0, EDITS)));
    const row = { part: "Snapshot", unit: "ms" };
    const size = `${FILES.toLocaleString("en")} files of about 4 KiB`;
    return [
      { ...row, measure: `first, on ${size}`, ours: first, peer: ["git add", gitFirst], target: { times: 2 } },
      {
        ...row,
        measure: `again after ${EDITS} edits`,
        ours: again,
        peer: ["git add and write-tree", gitAgain],
        target: { within: 1 },
      },
    ];
  });
}

/** Different in every file, and about as compressible as text. */
function prose(): string {
  return randomBytes(2048).toString("hex").replace(/.{64}/g, "$&\n");
}

/** With an empty repository and a new Nudge. In a repository the job works in place, so no copy is made. */
async function sample(sandbox: Sandbox, edited: string[]) {
  const git = (...args: string[]) => execFileSync("git", args, { cwd: sandbox.work, env: sandbox.env, stdio: "pipe" });
  const gitTime = async (...commands: string[][]) => (await timed(async () => commands.map((args) => git(...args))))[0];
  for (const path of [sandbox.nudgeHome, join(sandbox.work, ".git")]) rmSync(path, { recursive: true, force: true });
  git("init");
  new Mock(sandbox).install();
  const nudge = await new Nudge(sandbox).start();
  await nudge.checkedAgent("mock");

  const first = await snapshotTime(nudge, 0);
  const gitFirst = await gitTime(["add", "-A"]);
  // As in a repository that has commits, git then has only the edited folders' trees to write.
  git("write-tree");
  for (const path of edited) appendFileSync(path, "One more line\n");
  const again = await snapshotTime(nudge, 1);
  const gitAgain = await gitTime(["add", "-A"], ["write-tree"]);
  await nudge.stop();
  return { first, gitFirst, again, gitAgain };
}

/** Works a job, and reads from the log how long the snapshot before its turn took. */
async function snapshotTime(nudge: Nudge, earlierJobs: number): Promise<number> {
  // So that neither side waits for the other's writes to reach the disk.
  execFileSync("sync");
  await nudge.waitForJob((await nudge.giveCard("Look", script({ say: "Done." }))).id, "succeeded", PATIENCE);
  const logs = join(nudge.sandbox.nudgeHome, "logs");
  const read = () =>
    readdirSync(logs)
      .map((name) => readFileSync(join(logs, name), "utf8"))
      .join("");
  const line = await waitFor(
    "the log",
    () => [...read().matchAll(/snapshot taken milliseconds=([\d.]+)/g)][earlierJobs],
  );
  return Number(line[1]);
}
