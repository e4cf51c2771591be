import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, script, test } from "../../support/fixtures.ts";
import { Mock } from "../../support/mock.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { reporting } from "../../support/turns.ts";

const USERS_CONFIG = `model_provider = "mine"
[model_providers.mine]
name = "Mine"
[mcp_servers.personal]
command = "personal-server"
`;

function standIn(sandbox: Sandbox, agent: string, program: string, flags: string[] = []): Mock {
  const mock = new Mock(sandbox, agent, { state: `home/.${agent}/mock`, flags });
  mock.installProgram(`bin/${program}`);
  return mock;
}

test.use({ mockAgent: false, concurrency: 2 });

test("each Codex job has a home of its own, with the user's sign-in and overrides", async ({ nudge, sandbox }) => {
  const codex = standIn(sandbox, "codex", "codex-acp", ["--modes", "Read only,Agent full access"]);
  sandbox.write("home/.codex/config.toml", USERS_CONFIG);
  sandbox.write("home/.codex/auth.json", "first sign-in");
  sandbox.write("nudge/codex-overrides.toml", 'web_search = "live"\n[projects."/site"]\ntrust_level = "trusted"\n');
  const look = { shell: 'cd "$CODEX_HOME" && pwd && ls .. && cat auth.json config.toml' };
  const give = (title: string) => nudge.giveCard(title, reporting({ wait: "both" }, look), { agent: "codex" });
  const jobs = [await give("A"), await give("B")];
  await codex.reached("both", 2);
  codex.open("both");
  for (const [{ id }, other] of [jobs, jobs.toReversed()]) {
    const { answer } = await nudge.waitForJob(id, "succeeded");
    expect(answer).toContain(join(sandbox.nudgeHome, "codex-home", id));
    for (const kept of ["first sign-in", "model_providers.mine", "trust_level"]) expect(answer).toContain(kept);
    expect(answer).toMatch(/^[^[]*web_search/);
    for (const hidden of ["personal-server", other.id]) expect(answer).not.toContain(hidden);
  }

  const renew = { shell: 'printf renewed > "$CODEX_HOME/auth.json"' };
  await nudge.call("steer_job", { jobId: jobs[0].id, text: script(renew, { say: "Done." }) });
  await nudge.waitForJob(jobs[0].id, "succeeded");
  expect(sandbox.read("home/.codex/auth.json")).toBe("renewed");
  expect(sandbox.read("home/.codex/config.toml")).toBe(USERS_CONFIG);

  sandbox.write("nudge/codex-overrides.toml", "# Mine\n\ntrust_level = trusted\n");
  const failed = await nudge.waitForJob((await give("C")).id, "failed");
  expect(failed.error).toMatch(/codex-overrides\.toml.*line 3|line 3.*codex-overrides\.toml/is);
});

test("a Cursor job has its own settings folder and the user's home; old folders are removed", async ({
  nudge,
  sandbox,
}) => {
  standIn(sandbox, "cursor", "cursor-agent");
  const [old, recent] = [31, 29].map((days) => {
    const folder = sandbox.folder(`nudge/cursor-config/job_${days}`);
    const time = new Date(Date.now() - days * 86_400_000);
    utimesSync(folder, time, time);
    return folder;
  });
  const look = { shell: 'touch "$CURSOR_CONFIG_DIR/cli-config.json" && echo "$CURSOR_CONFIG_DIR" "$HOME"' };
  const { id } = await nudge.giveCard("Look", reporting(look), { agent: "cursor" });
  const { answer } = await nudge.waitForJob(id, "succeeded");
  expect(answer?.trim()).toBe(`${join(sandbox.nudgeHome, "cursor-config", id)} ${sandbox.home}`);
  await nudge.restart();
  await expect.poll(() => [old, recent].filter(existsSync)).toEqual([recent]);
});
