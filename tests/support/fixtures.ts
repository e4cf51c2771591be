import { readFileSync } from "node:fs";
import { test as base, type Page } from "@playwright/test";
import { McpClients } from "./mcp.ts";
import { Mock, type MockOptions } from "./mock.ts";
import { Nudge } from "./nudge.ts";
import { Sandbox } from "./sandbox.ts";

export { expect } from "@playwright/test";
export { script } from "./mock.ts";

/** Set with `test.use`. */
interface Options {
  /** The agent "mock" in config.toml; `false` for a computer with no agent. */
  mockAgent: MockOptions | false;
  /** Whether Nudge starts with the sandbox's work folder chosen. */
  withFolder: boolean;
  concurrency: number | undefined;
}

interface Fixtures {
  sandbox: Sandbox;
  mock: Mock;
  /** `nudge-mcp up`, started and paired. */
  nudge: Nudge;
  mcp: McpClients;
  /** The browser's page, paired by a link of its own and showing what that link opens. */
  pairedPage: Page;
}

export const test = base.extend<Options & Fixtures>({
  mockAgent: [{}, { option: true }],
  withFolder: [true, { option: true }],
  concurrency: [undefined, { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  sandbox: async ({}, use, testInfo) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    if (testInfo.status !== testInfo.expectedStatus) {
      for (const path of sandbox.logFiles()) await testInfo.attach("log", { body: readFileSync(path, "utf8") });
    }
    await sandbox.dispose();
  },

  mock: async ({ sandbox, mockAgent }, use) => {
    const mock = new Mock(sandbox, "mock", mockAgent || {});
    await use(mockAgent ? mock.install() : mock);
  },

  nudge: async ({ sandbox, mock: _configuredFirst, withFolder, concurrency }, use) => {
    const folder = withFolder ? ["--cwd", sandbox.work] : [];
    const nudge = new Nudge(sandbox, concurrency ? [...folder, "--concurrency", `${concurrency}`] : folder);
    await use(await nudge.start());
    await nudge.stop();
  },

  mcp: async ({ sandbox }, use) => {
    const clients = new McpClients(sandbox);
    await use(clients);
    await clients.close();
  },

  pairedPage: async ({ nudge, page }, use) => {
    await openPaired(page, nudge);
    await use(page);
  },
});

export async function openPaired(page: Page, nudge: Nudge): Promise<void> {
  const paired = page.waitForResponse((response) => response.url().endsWith("/api/v1/follow") && response.ok());
  await page.goto(await nudge.newPairingUrl());
  await paired;
}
