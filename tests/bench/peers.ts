import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { send } from "../support/http.ts";
import { freePort } from "../support/ports.ts";
import type { Child } from "../support/processes.ts";
import { REPOSITORY, requireProgram } from "../support/programs.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { waitFor } from "../support/wait.ts";

// The SDK stub needs no entry: it uses the SDK that the tests use.
const PACKAGES = { backlog: "backlog.md@1.52.0", kanban: "kanban@0.1.70", acpx: "acpx@0.19.1" };
export type Peer = keyof typeof PACKAGES;

const folderOf = (peer: Peer) => join(REPOSITORY, ".tools/peers", PACKAGES[peer]);
const programOf = (peer: Peer) => join(folderOf(peer), "node_modules/.bin", peer);

/** A copy: sharing its pages with the benchmark's own Node would take a third off a peer's PSS. */
export const PEER_NODE = join(REPOSITORY, ".tools/peers/node");

export function installPeer(peer: Peer): void {
  if (existsSync(programOf(peer))) return;
  const flags = ["--prefix", folderOf(peer), "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, PACKAGES[peer]], { stdio: ["ignore", 2, 2] });
}

export function startPeer(sandbox: Sandbox, peer: Peer, ...args: string[]): Child {
  return sandbox.start(programOf(peer), args);
}

/** Both boards expect to start in a git repository. */
function makeRepository(sandbox: Sandbox): void {
  symlinkSync(requireProgram("git"), join(sandbox.bin, "git"));
  execFileSync("git", ["init", "--quiet"], { cwd: sandbox.home, env: sandbox.env });
}

export async function runPeer(sandbox: Sandbox, peer: Peer, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await startPeer(sandbox, peer, ...args).exited;
  if (code !== 0) throw new Error(`${peer} ended with status ${code}: ${stderr}`);
  return stdout;
}

export async function setUpBacklog(sandbox: Sandbox): Promise<void> {
  makeRepository(sandbox);
  await runPeer(sandbox, "backlog", "init", "Bench", "--defaults", "--integration-mode", "none");
}

/** Returns a function that starts Cline Kanban and waits for its first page. */
export async function setUpKanban(sandbox: Sandbox): Promise<() => Promise<{ url: string; stop(): Promise<unknown> }>> {
  makeRepository(sandbox);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  return async () => {
    const server = startPeer(sandbox, "kanban", "--no-open", "--port", `${port}`);
    await waitFor(
      "Cline Kanban",
      () => send(url).catch(() => undefined),
      (reply) => reply?.status === 200,
    );
    return { url, stop: () => server.stop() };
  };
}
