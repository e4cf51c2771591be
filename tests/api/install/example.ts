import type { ServerResponse } from "node:http";
import { sha256 } from "../../support/archives.ts";
import type { Client } from "../../support/client.ts";
import { test as base, type FileServer } from "../../support/file-server.ts";
import { Mirror, PLATFORM } from "../../support/installer.ts";
import { expectMainJobDone, MAIN_JOB } from "../../support/main-job.ts";
import { script } from "../../support/mock.ts";
import { REPOSITORY } from "../../support/programs.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export const AGENT = "example";
export const MOCK = `${REPOSITORY}/tests/support/mock-agent.mjs`;
/** The mock, keeping its state in the home folder that Nudge gives an agent from the registry. */
export const PROGRAM = `#!/bin/sh\nexec '${process.execPath}' '${MOCK}' --state "$HOME" "$@"\n`;

export function entry(distribution: object, fields: object = {}): object {
  return { id: AGENT, name: "Example", version: "1.0.0", description: "An example.", distribution, ...fields };
}

/** Serves a download, and returns the distribution that describes it. */
export function binary(server: FileServer, name: string, content: Buffer, fields: object = {}): object {
  const archive = server.serve(`/${name}`, content);
  return { binary: { [PLATFORM]: { archive, sha256: sha256(content), cmd: "./bin/agent", ...fields } } };
}

/** Sends half of a download, and resolves with the response that still lacks the rest. */
export function serveHalf(server: FileServer, name: string, content: Buffer): Promise<ServerResponse> {
  return new Promise((resolve) => {
    server.serve(`/${name}`, (_, response) => {
      response.writeHead(200, { "content-length": content.length });
      response.write(content.subarray(0, content.length >> 1), () => resolve(response));
    });
  });
}

export async function expectToWorkACard(client: Client, sandbox: Sandbox): Promise<void> {
  const { id } = await client.giveCard("Greet", script(...MAIN_JOB), { agent: AGENT });
  await expectMainJobDone(client, sandbox, id);
}

export const test = base.extend<{ mirror: Mirror }>({
  mockAgent: false,
  // Automatic, so that it is in place before any Nudge starts.
  mirror: [({ sandbox, server }, use) => use(new Mirror(sandbox, server)), { auto: true }],
});
