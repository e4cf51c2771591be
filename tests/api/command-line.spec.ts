import { join } from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { Nudge } from "../support/nudge.ts";

const UP = ["up", "--no-open", "--json"];

function failure(words: string | RegExp) {
  const stderr = typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words);
  return { code: expect.not.closeTo(0), stdout: "", stderr };
}

test("a second up on the same home says who holds it, and leaves the first alone", async ({ nudge, sandbox }) => {
  const second = await sandbox.cli(...UP);
  expect(second).toEqual(failure(/already running/));
  expect(second.stderr).toContain(nudge.url);
  await nudge.addCard("Still works");
});

test("a broken config.toml is named, with the line", async ({ sandbox }) => {
  const path = sandbox.write("nudge/config.toml", '# Mine\n[agents.mine]\ncommand = "not a list\n');
  const result = await sandbox.cli(...UP);
  expect(result).toEqual(failure(path));
  expect(result.stderr).toContain("line 3");
});

test("a folder that does not exist is named", async ({ sandbox }) => {
  const path = join(sandbox.root, "nowhere");
  expect(await sandbox.cli(...UP, "--cwd", path)).toEqual(failure(path));
});

test("a port that is taken is named", async ({ nudge, sandbox }) => {
  const { port } = new URL(nudge.url);
  const other = sandbox.start(sandbox.nudgeMcp, [...UP, "--port", port], { NUDGE_HOME: join(sandbox.root, "other") });
  expect(await other.exited).toEqual(failure(port));
});

test("at most 8 jobs may run at once", async ({ sandbox }) => {
  expect(await sandbox.cli(...UP, "--concurrency", "9")).toEqual(failure("8"));
  await (await new Nudge(sandbox, ["--concurrency", "8"]).start()).stop();
});

test("call runs any operation as the owner", async ({ nudge, sandbox }) => {
  const { code, stdout } = await sandbox.cli("call", "create_card", '{"title":"From a shell"}');
  expect([code, JSON.parse(stdout).card.title]).toEqual([0, "From a shell"]);
  expect(await nudge.cardTitles()).toEqual(["From a shell"]);
  expect(JSON.parse((await sandbox.cli("call", "get_computer")).stdout).computer.desktop).toBe(false);
  expect(await sandbox.cli("call", "create_card", "{}")).toEqual(failure("title"));
});

test("a call that needs a running Nudge says how to start it", async ({ sandbox }) => {
  expect(await sandbox.cli("call", "get_computer")).toEqual(failure("nudge-mcp up"));
});
