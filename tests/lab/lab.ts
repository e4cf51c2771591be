import { readFileSync } from "node:fs";
import { test as base } from "../support/fixtures.ts";

/** The real agents under test, each with a model that is not its default. */
export const AGENTS = [
  { id: "claude", name: "Claude", otherModel: "haiku" },
  { id: "codex", name: "Codex", otherModel: "gpt-6.2-sol" },
  { id: "gemini", name: "Gemini", otherModel: "gemini-2.5-pro" },
  { id: "opencode", name: "OpenCode", otherModel: "lab/lab-model-2" },
  { id: "goose", name: "Goose", otherModel: "lab-model-2" },
  { id: "droid", name: "Droid", otherModel: "custom:lab-model-2-1" },
  { id: "grok", name: "Grok", otherModel: "lab-model-2" },
];

/** Real agents take seconds to start, and several times that on a busy machine. */
export const PATIENCE = 120_000;

/** The marker that makes the lab's model take these steps. */
export function labScript(...steps: object[]): string {
  return `LAB64:${Buffer.from(JSON.stringify(steps)).toString("base64")}`;
}

/** The last request that reached the lab's model for a turn, with the whole conversation as `body`. */
export function lastModelRequest(): { model: string; body: unknown } {
  const lines = readFileSync(process.env.LAB_MODEL_LOG ?? "", "utf8")
    .trimEnd()
    .split("\n");
  const request = JSON.parse(lines.findLast((line) => line.includes('"side":false')) ?? "{}");
  if (!request.body) throw new Error("Start the lab with LAB_MODEL_BODIES=1.");
  return request;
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
