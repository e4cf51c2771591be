import { existsSync } from "node:fs";
import { join } from "node:path";
import { pack } from "../../support/archives.ts";
import { expect } from "../../support/fixtures.ts";
import { install, installEnded, installedFiles, PLATFORM, statusOf } from "../../support/installer.ts";
import { AGENT, binary, entry, expectToWorkACard, MOCK, PROGRAM, serveHalf, test } from "./example.ts";

const READY = { name: "Example", readiness: "ready", installError: null, unverified: true };

test("the list skips entries that are broken, unsuitable or built in", async ({ nudge, mirror, server }) => {
  const download = { archive: `${server.url}/agent.zip`, cmd: "agent" };
  const npx = { npx: { package: "example" } };
  mirror.list(
    null,
    "text",
    entry({ binary: { [PLATFORM]: download } }),
    entry({ binary: { "windows-x86_64": download } }, { id: "elsewhere" }),
    entry({ binary: { [PLATFORM]: { cmd: "agent" } } }, { id: "no-archive" }),
    entry({ uvx: { package: "example" } }, { id: "python" }),
    entry(npx, { id: "no-name", name: 7 }),
    entry(npx, { id: "../outside" }),
    entry(npx, { id: "claude-acp" }),
    entry(npx, { id: "packaged", icon: "unknown fields are fine" }),
  );
  const about = { name: "Example", version: "1.0.0", description: "An example." };
  const { agents } = await nudge.call("list_registry_agents", {});
  expect(agents).toEqual([AGENT, "packaged"].map((id) => ({ id, ...about })));
  expect(await nudge.refusal("install_agent", { agent: "elsewhere" })).toMatchObject({ status: 404 });
});

const DOWNLOADS = {
  "agent.tar.gz": () => pack("tar.gz", { "bin/agent": PROGRAM }),
  "agent.zip": () => pack("zip", { "bin/agent": PROGRAM }),
  agent: () => Buffer.from(PROGRAM),
};

for (const [name, make] of Object.entries(DOWNLOADS)) {
  test(`"${name}" installs with progress, and works after a restart`, async ({ nudge, sandbox, mirror, server }) => {
    const content = make();
    const half = content.length >> 1;
    mirror.list(entry(binary(server, name, content, { args: ["--models", "Given"] })));
    const response = serveHalf(server, name, content);
    await nudge.call("install_agent", { agent: AGENT });
    const installing = { step: "Downloading Example", done: half, total: content.length };
    await expect.poll(() => statusOf(nudge, AGENT)).toMatchObject({ installing });
    (await response).end(content.subarray(half));
    expect(await installEnded(nudge, AGENT)).toMatchObject({ ...READY, models: [{ name: "Given" }] });

    await nudge.restart();
    await expectToWorkACard(nudge, sandbox);
  });
}

test("an npm package installs with our Node and runs no script", async ({ nudge, sandbox, mirror, server }) => {
  const marker = join(sandbox.root, "script-ran");
  const scripts = Object.fromEntries(["preinstall", "install", "postinstall"].map((it) => [it, `touch ${marker}`]));
  const main = `process.argv.push("--state", process.env.HOME); await import(${JSON.stringify(MOCK)});`;
  mirror.npm.publish({ name: "part", version: "1.0.0", scripts }, {});
  mirror.npm.publish(
    { name: "@example/agent", version: "1.0.0", bin: { agent: "main.mjs" }, dependencies: { part: "1" }, scripts },
    { "main.mjs": main },
  );
  mirror.list(entry({ npx: { package: "@example/agent@1.0.0", args: ["--models", "Given"] } }));
  const { computer } = await nudge.call("install_agent", { agent: AGENT });
  expect(computer.agents.find(({ id }) => id === AGENT)?.installing?.step).toMatch(/ready|Downloading|Unpacking/);
  expect(await installEnded(nudge, AGENT)).toMatchObject({ ...READY, models: [{ name: "Given" }] });
  expect(server.requests).toContain("/npm/part/-/1.0.0.tgz");
  expect(existsSync(marker)).toBe(false);

  await nudge.restart();
  await expectToWorkACard(nudge, sandbox);
  expect(await install(nudge, AGENT)).toMatchObject(READY);
  expect(server.requests.filter((path) => path === "/node.tar.gz")).toHaveLength(1);
});

test("an update replaces the old version only if the new one starts", async ({ nudge, sandbox, mirror, server }) => {
  const release = (version: string, program: string) => {
    mirror.list(entry(binary(server, "agent", Buffer.from(program), { args: ["--models", version] }), { version }));
    return install(nudge, AGENT);
  };
  await release("1.0.0", PROGRAM);
  const before = installedFiles(sandbox, AGENT);
  const { installError } = await release("2.0.0", "#!/bin/sh\necho 'A library is missing' >&2; exit 1\n");
  expect(installError).toMatch(/did not start.*A library is missing/s);
  expect(installedFiles(sandbox, AGENT)).toEqual(before);

  await nudge.restart();
  expect(await nudge.checkedAgent(AGENT)).toMatchObject({ ...READY, models: [{ name: "1.0.0" }] });
  await expectToWorkACard(nudge, sandbox);
  expect(await release("3.0.0", PROGRAM)).toMatchObject({ ...READY, models: [{ name: "3.0.0" }] });
});
