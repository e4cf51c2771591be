import { statSync } from "node:fs";
import { pack, sha256 } from "../../support/archives.ts";
import { expect } from "../../support/fixtures.ts";
import { install, installEnded, installedFiles, statusOf } from "../../support/installer.ts";
import type { Nudge } from "../../support/nudge.ts";
import { AGENT, binary, entry, PROGRAM, serveHalf, test } from "./example.ts";

const CONTENT = Buffer.from(PROGRAM);

async function expectRefusal(nudge: Nudge, reason: RegExp): Promise<void> {
  const installError = expect.stringMatching(reason);
  expect(await install(nudge, AGENT)).toMatchObject({ readiness: "notInstalled", installError });
  expect(installedFiles(nudge.sandbox)).toEqual([]);
}

test("a download with the wrong checksum is thrown away", async ({ nudge, mirror, server }) => {
  mirror.list(entry(binary(server, "agent", CONTENT, { sha256: sha256(Buffer.from("another file")) })));
  await expectRefusal(nudge, /Example does not match its checksum/);
});

test("a Node with the wrong checksum is thrown away", async ({ nudge, mirror, server }) => {
  server.serve("/node.tar.gz", pack("tar.gz", { "node/bin/node": "another file" }));
  mirror.list(entry({ npx: { package: "example" } }));
  await expectRefusal(nudge, /Node.js does not match its checksum/);
  expect(nudge.sandbox.nudgeFiles().filter((path) => path.includes("/.node-"))).toEqual([]);
});

test("a cut download fails even with no checksum, and can be tried again", async ({ nudge, mirror, server }) => {
  mirror.list(entry(binary(server, "agent", CONTENT, { sha256: undefined })));
  const cut = serveHalf(server, "agent", CONTENT).then((response) => response.destroy());
  await Promise.all([cut, expectRefusal(nudge, /download failed.*try again/)]);
  server.serve("/agent", CONTENT);
  expect(await install(nudge, AGENT)).toMatchObject({ readiness: "ready", installError: null });
});

for (const format of ["tar.gz", "zip"] as const) {
  test(`a ${format} with a path that leaves the folder is refused`, async ({ nudge, mirror, server }) => {
    mirror.list(entry(binary(server, `agent.${format}`, pack(format, { "bin/agent": PROGRAM, "../escaped": "" }))));
    await expectRefusal(nudge, /escaped would be outside/);
  });
}

test("a cmd that leaves the folder is refused", async ({ nudge, sandbox, mirror, server }) => {
  const outside = sandbox.write("outside", "kept");
  for (const cmd of ["../../escaped", outside]) {
    mirror.list(entry(binary(server, "agent", CONTENT, { cmd })));
    await expectRefusal(nudge, /would be outside/);
  }
  mirror.list(entry(binary(server, "agent.tar.gz", pack("tar.gz", { "bin/agent": { link: outside } }))));
  await expectRefusal(nudge, /does not hold .\/bin\/agent/);
  expect([sandbox.read("outside"), statSync(outside).mode & 0o777]).toEqual(["kept", 0o600]);
});

test("cancelling ends a download and leaves nothing", async ({ nudge, sandbox, mirror, server }) => {
  mirror.list(entry(binary(server, "agent", CONTENT)));
  const stalled = serveHalf(server, "agent", CONTENT);
  await nudge.call("install_agent", { agent: AGENT });
  const response = await stalled;
  expect(installedFiles(sandbox)).toEqual([AGENT]);
  await nudge.call("cancel_install", { agent: AGENT });
  await expect.poll(() => statusOf(nudge, AGENT)).toBeUndefined();
  await expect.poll(() => response.destroyed).toBe(true);
  expect(installedFiles(sandbox)).toEqual([]);
});

test("cancelling stops npm, and the agent is offered again", async ({ nudge, sandbox, server }) => {
  const stalled = serveHalf(server, "npm/@xai-official/grok", CONTENT);
  expect(await nudge.checkedAgent("grok")).toMatchObject({ offer: "install" });
  await nudge.call("install_agent", { agent: "grok" });
  const response = await stalled;
  await nudge.call("cancel_install", { agent: "grok" });
  const untouched = { readiness: "notInstalled", offer: "install", installError: null };
  expect(await installEnded(nudge, "grok")).toMatchObject(untouched);
  await expect.poll(() => response.destroyed).toBe(true);
  expect(installedFiles(sandbox)).toEqual([]);
});
