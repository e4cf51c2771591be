import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../../support/fixtures.ts";
import { Mock } from "../../support/mock.ts";
import { agentEnvironment, inJob } from "../../support/turns.ts";

const KEYS = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "XAI_API_KEY"];
const SECRETS = Object.fromEntries(
  [...KEYS, "NUDGE_DATABASE_URL", "NUDGE_TOKEN"].map((name) => [name, "dummy-secret"]),
);
const SETTINGS = { HTTPS_PROXY: "http://proxy.invalid:3128", JAVA_HOME: "/opt/java", GOFLAGS: "-mod=mod" };

test("keys in the shell's profile stay behind, and its proxy and toolchains come along", async ({ nudge, sandbox }) => {
  const exports = Object.entries({ ...SECRETS, ...SETTINGS, PATH: sandbox.bin }).map(
    ([name, value]) => `export ${name}='${value}'\n`,
  );
  sandbox.write("home/.profile", `echo Welcome\n${exports.join("")}`);
  const variables = await agentEnvironment(nudge);
  expect(variables).toMatchObject({ ...SETTINGS, NO_PROXY: "127.0.0.1,localhost" });
  expect(JSON.stringify(variables)).not.toContain("dummy-secret");
});

test("keys that Nudge was started with reach neither the agent nor its commands", async ({ nudge, sandbox }) => {
  const { NUDGE_DATABASE_URL: _notForLocalUse, ...secrets } = SECRETS;
  Object.assign(sandbox.env, secrets, SETTINGS);
  await nudge.restart();
  for (const listing of [await inJob(nudge, { list: "environment" }), await inJob(nudge, { terminal: "env" })]) {
    expect(listing).toContain(SETTINGS.HTTPS_PROXY);
    expect(listing).not.toContain("dummy-secret");
  }
});

test("an app bundle's entries are removed, and the user's own stay", async ({ nudge, sandbox }) => {
  const APPDIR = sandbox.folder("bundle");
  Object.assign(sandbox.env, { APPDIR, LD_LIBRARY_PATH: `${APPDIR}/lib:/opt/mine/lib`, PYTHONHOME: `${APPDIR}/usr` });
  await nudge.restart();
  const variables = await agentEnvironment(nudge);
  expect(variables.LD_LIBRARY_PATH).toBe("/opt/mine/lib");
  expect(Object.keys(variables).filter((name) => ["APPDIR", "PYTHONHOME"].includes(name))).toEqual([]);
});

test("a folder may have any name", async ({ nudge, sandbox }) => {
  const name = `home/-Größe 日本語 "it's" $HOME`;
  await nudge.call("set_workspace", { path: sandbox.folder(name) });
  await inJob(nudge, { write: "a", content: "1" }, { clientWrite: "b", content: "2" }, { terminal: "cat a b > c" });
  expect(sandbox.read(`${name}/c`)).toBe("12");
});

test.describe("finding an agent", () => {
  test.use({ mockAgent: false });
  const KIRO = { state: "home/.kiro" };

  for (const [profile, text] of [
    ["an ordinary", ""],
    ["a hanging", "tail -f /dev/null\n"],
  ]) {
    test(`in a usual install folder, with ${profile} profile`, async ({ nudge, sandbox }) => {
      sandbox.write("home/.profile", `export PATH='${sandbox.bin}'\n${text}`);
      new Mock(sandbox, "kiro", KIRO).installProgram("home/.local/bin/kiro-cli");
      expect(await nudge.checkedAgent("kiro")).toMatchObject({ readiness: "ready", version: "1.2.3" });
    });
  }

  test("it is ready only once its interpreter is on the shell's PATH", async ({ nudge, sandbox }) => {
    const managed = sandbox.folder("home/my versions/é/bin");
    symlinkSync("/bin/sh", join(managed, "managed-sh"));
    new Mock(sandbox, "kiro", KIRO).installProgram("home/.local/bin/kiro-cli", "#!/usr/bin/env managed-sh");
    expect(await nudge.checkedAgent("kiro")).toMatchObject({
      readiness: "broken",
      advice: expect.stringContaining("managed-sh"),
    });
    sandbox.write("home/.profile", `export PATH='${managed}:${sandbox.bin}'\n`);
    await nudge.call("check_agents", {});
    expect(await nudge.checkedAgent("kiro")).toMatchObject({ readiness: "ready", advice: null });
  });

  test("the user can point to its program, and that is remembered", async ({ nudge, sandbox }) => {
    const path = new Mock(sandbox, "kiro", KIRO).installProgram("home/Mes outils/é kiro");
    expect(await nudge.checkedAgent("kiro")).toMatchObject({ readiness: "notInstalled", website: expect.any(String) });
    for (const wrong of [sandbox.write("home/notes.txt", ""), sandbox.home, "sh", `${path}-absent`]) {
      expect(await nudge.refusal("set_agent_program", { agent: "kiro", path: wrong })).toMatchObject({ status: 400 });
    }
    await nudge.call("set_agent_program", { agent: "kiro", path });
    await nudge.restart();
    expect(await nudge.checkedAgent("kiro")).toMatchObject({ readiness: "ready" });
    renameSync(path, `${path}-moved`);
    await nudge.call("check_agents", {});
    expect(await nudge.checkedAgent("kiro")).toMatchObject({ readiness: "notInstalled" });
  });
});
