import { test as base } from "../support/fixtures.ts";

/** The real agents under test. */
export const AGENTS = [
  { id: "claude", name: "Claude" },
  { id: "codex", name: "Codex" },
];

/** Real agents take seconds to start, and several times that on a busy machine. */
export const PATIENCE = 120_000;

/** The marker that makes the lab's model take these steps. */
export function labScript(...steps: object[]): string {
  return `LAB64:${Buffer.from(JSON.stringify(steps)).toString("base64")}`;
}

export const test = base.extend({
  mockAgent: false,
  // The agents' launchers and settings are on the lab's PATH and in its HOME.
  sandbox: async ({ sandbox }, use) => {
    const { LAB_MODEL_URL, LAB_HOME, PATH } = process.env;
    if (!LAB_MODEL_URL || !LAB_HOME || !PATH)
      throw new Error("These tests start real agents. Run them inside `lab run`.");
    Object.assign(sandbox.env, { HOME: LAB_HOME, PATH });
    await use(sandbox);
  },
});
