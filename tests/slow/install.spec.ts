import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, openPaired, script, test } from "../support/fixtures.ts";
import { expectMainJobDone, MAIN_JOB } from "../support/main-job.ts";
import { Nudge } from "../support/nudge.ts";
import { Child } from "../support/processes.ts";
import { REPOSITORY } from "../support/programs.ts";

async function run(program: string, ...args: string[]): Promise<void> {
  const { code, stderr } = await new Child(program, args, { cwd: "/" }).exited;
  expect(code, stderr).toBe(0);
}

test("cargo install gives a binary that works with no checkout", async ({ sandbox, mock: _installed, page }) => {
  const [clone, root] = [join(sandbox.root, "clone"), join(sandbox.root, "installed")];
  await run("git", "clone", "--quiet", REPOSITORY, clone);
  await run("cargo", "install", "--git", `file://${clone}`, "nudge-mcp", "--locked", "--root", root);
  rmSync(clone, { recursive: true });
  sandbox.binary = join(root, "bin/nudge-mcp");

  const nudge = await new Nudge(sandbox).start();
  await openPaired(page, nudge);
  const { id } = await nudge.giveCard("Write a greeting", script(...MAIN_JOB));
  await expectMainJobDone(nudge, sandbox, id);
  await expect(page.getByRole("region", { name: "Review" }).getByText("Write a greeting")).toBeVisible();
  await nudge.stop();
});
