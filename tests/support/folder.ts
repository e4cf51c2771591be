import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "./client.ts";
import { provide } from "./confinement.ts";
import { test as base } from "./fixtures.ts";
import { Repository } from "./git-servers.ts";
import { type Step, script } from "./mock.ts";
import type { Sandbox } from "./sandbox.ts";

export { expect, script } from "./fixtures.ts";

export const DONE = { say: "Done." };

export const test = base.extend({
  sandbox: async ({ sandbox }, use) => {
    provide(sandbox, "rm", "mv", "cp", "ln", "sed", "git");
    await use(sandbox);
  },
});

/** Writes files in the work folder, as its user would. */
export function put(sandbox: Sandbox, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) sandbox.write(`work/${name}`, content);
}

/** Makes the work folder a repository whose one commit holds these files. */
export function repositoryOf(sandbox: Sandbox, files: Record<string, string>): Repository {
  const repository = new Repository(sandbox);
  put(sandbox, files);
  repository.git("add", "--all");
  repository.git("commit", "--message", "First");
  return repository;
}

/** The mode and the bytes or target of all that is in a folder, git's own files aside. */
export function tree(folder: string): Record<string, string> {
  const entries = readdirSync(folder).flatMap((name): [string, string][] => {
    if (name === ".git") return [];
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return [[name, `link to ${readlinkSync(path)}`]];
    const mode = stats.mode.toString(8);
    if (stats.isFile()) return [[name, `${mode} ${readFileSync(path, "latin1")}`]];
    const inside = Object.entries(tree(path)).map(([rest, text]): [string, string] => [`${name}/${rest}`, text]);
    return [[name, mode], ...inside];
  });
  return Object.fromEntries(entries);
}

/** Twenty numbered lines, with some replaced. */
export function lines(replaced: Record<number, string> = {}): string {
  return Array.from({ length: 20 }, (_, index) => `${replaced[index + 1] ?? `Line ${index + 1}`}\n`).join("");
}

/** Starts a job that takes these steps, and returns its id. */
export async function begin(client: Client, ...steps: Step[]): Promise<string> {
  return (await client.giveCard("Tidy up", script(...steps, DONE))).id;
}

export async function work(client: Client, ...steps: Step[]): Promise<string> {
  return (await client.waitForJob(await begin(client, ...steps), "succeeded")).id;
}

/** A job's changes, such as "added notes.txt". */
export async function changed(client: Client, jobId: string): Promise<string[]> {
  return (await client.call("get_job_changes", { jobId })).files.map(({ change, path }) => `${change} ${path}`);
}

export function copyOf(sandbox: Sandbox, jobId: string): string {
  return join(sandbox.nudgeHome, "agents/homes/copies", jobId, "work");
}
