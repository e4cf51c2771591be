import { createReadStream, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base } from "../support/file-server.ts";
import { expect } from "../support/fixtures.ts";
import { install, installedFiles, Mirror } from "../support/installer.ts";
import type { Manifest } from "../support/package-registries.ts";
import { REPOSITORY } from "../support/programs.ts";
import { AGENTS, PATIENCE } from "./lab.ts";

type Pinned = Manifest & { integrity: string };

function labVariable(name: "LAB_NODE" | "LAB_NPM_CACHE"): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. These tests start real agents; run them as .ci/run does.`);
  return value;
}

function pinnedPackages(agent: string): Pinned[] {
  const lock = readFileSync(join(REPOSITORY, `src-tauri/crates/agents/pins/${agent}.json`), "utf8");
  const packages = Object.entries<object>(JSON.parse(lock).packages).filter(([path]) => path);
  return packages.map(([path, fields]) => ({ name: path.split("node_modules/").at(-1), ...fields }) as Pinned);
}

/** Serves the pinned packages from npm's cache, which files them by checksum. It lacks those of other systems. */
function offerFromCache({ npm }: Mirror, agent: string): void {
  for (const pinned of pinnedPackages(agent)) {
    const hex = Buffer.from(pinned.integrity.replace("sha512-", ""), "base64").toString("hex");
    const file = join(labVariable("LAB_NPM_CACHE"), "_cacache/content-v2/sha512", hex.replace(/(..)(..)/, "$1/$2/"));
    if (existsSync(file)) npm.offer(pinned, pinned.integrity, (_, response) => createReadStream(file).pipe(response));
  }
}

// Unlike the lab's other tests, these keep the sandbox's own home and PATH, which hold no agent.
const test = base.extend<{ mirror: Mirror }>({
  mockAgent: false,
  mirror: [
    async ({ sandbox, server }, use) => {
      await use(new Mirror(sandbox, server, labVariable("LAB_NODE")));
    },
    { auto: true },
  ],
});

for (const { id: agent, name } of AGENTS) {
  test(`${name} installs from its pins and answers`, async ({ nudge, mirror }) => {
    offerFromCache(mirror, agent);
    expect(await nudge.checkedAgent(agent)).toMatchObject({ readiness: "notInstalled", offer: "install" });
    const readiness = expect.stringMatching(/^(signedOut|ready)$/);
    expect(await install(nudge, agent, PATIENCE)).toMatchObject({ installError: null, readiness, offer: null });
  });
}

// npm passes over an optional package that fails its check, and the program for this system is one.
for (const name of ["@xai-official/grok", `@xai-official/grok-linux-${process.arch}`]) {
  test(`a changed ${name} is refused`, async ({ nudge, sandbox, mirror }) => {
    offerFromCache(mirror, "grok");
    const [{ version }] = pinnedPackages("grok").filter((pinned) => pinned.name === name);
    // The registry vouches for the changed package, so only the pin can tell.
    mirror.npm.publish({ name, version }, { "bin/grok": "#!/bin/sh\n" });
    const { installError } = await install(nudge, "grok", PATIENCE);
    expect(installError).toMatch(/integrity|checksum/i);
    expect(await nudge.checkedAgent("grok")).toMatchObject({ readiness: "notInstalled" });
    expect(installedFiles(sandbox)).toEqual([]);
  });
}
