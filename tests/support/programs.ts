import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

/** Launch options. With no Chromium on the computer, Playwright uses its own. */
export const BROWSER = {
  executablePath: process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu", "--disable-quic"],
};

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function requireProgram(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not on the PATH. scripts/test installs what the tests need.`);
  return path;
}

export function builtBinary(name: "nudge-mcp" | "nudge-desktop"): string {
  const { NUDGE_TEST_BIN, CARGO_TARGET_DIR = "target" } = process.env;
  const path = resolve(REPOSITORY, NUDGE_TEST_BIN ?? join(CARGO_TARGET_DIR, "debug"), name);
  if (!existsSync(path)) throw new Error(`${path} is missing. Run cargo build --workspace, or set NUDGE_TEST_BIN.`);
  return path;
}
