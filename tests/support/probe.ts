import type { Json } from "./mock/types.ts";
import type { Step } from "./mock.ts";
import type { Sandbox } from "./sandbox.ts";

export const GREETING = "Hello from intro.sh";
export const WRITE_INTRO = { write: "intro.sh", content: `#!/bin/sh\necho ${GREETING}\n` } satisfies Step;
export const RUN_INTRO = { shell: "chmod +x intro.sh && ./intro.sh" } satisfies Step;

/** The report of `nudge-mcp probe --json`, with its exit code. */
export async function probe(sandbox: Sandbox, ...args: string[]): Promise<Json> {
  const { code, stdout } = await sandbox.cli("probe", "--json", ...args);
  return { code, ...JSON.parse(stdout) };
}
