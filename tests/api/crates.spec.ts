import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "@playwright/test";
import { REPOSITORY } from "../support/programs.ts";

/** Top down. A crate may use only those after it. */
const LAYERS = [
  "src-tauri",
  "cli",
  "host",
  "companion",
  "runner",
  "mcp",
  "board",
  "agents",
  "snapshot",
  "store",
  "api",
  "system",
];

const read = (...path: string[]) => readFileSync(join(REPOSITORY, ...path), "utf8");
const folders = readdirSync(join(REPOSITORY, "src-tauri/crates")).map((name) => `src-tauri/crates/${name}`);
const crates = ["src-tauri", ...folders].map((folder) => {
  const manifest = read(folder, "Cargo.toml");
  const tables = manifest.split(/^\[/m).filter((table) => /^(target\..*\.)?dependencies\]/.test(table));
  const uses = tables.flatMap((table) => table.match(/^[\w-]+(?=\.workspace| *=)/gm) ?? []);
  return { layer: basename(folder), name: manifest.match(/^name = "(.*)"/m)?.[1], uses };
});

test("a crate uses only the crates below it", () => {
  const layerOf = new Map(crates.map(({ name, layer }) => [name, layer]));
  expect(LAYERS).toEqual(expect.arrayContaining([...layerOf.values()]));
  const edges = crates.flatMap(({ layer, uses }) =>
    uses.flatMap((name) => layerOf.get(name) ?? []).map((to) => [layer, to]),
  );
  expect(edges).toContainEqual(["cli", "host"]);
  expect(edges.filter(([from, to]) => LAYERS.indexOf(from) >= LAYERS.indexOf(to))).toEqual([]);
  expect(edges.filter(([from, to]) => ["companion", "runner"].includes(from) && to === "board")).toEqual([]);
});

test("ACP, rmcp and Tauri are each known to one crate", () => {
  const usersOf = (library: string) => crates.filter(({ uses }) => uses.includes(library)).map(({ layer }) => layer);
  expect(["agent-client-protocol", "rmcp", "tauri"].map(usersOf)).toEqual([["agents"], ["mcp"], ["src-tauri"]]);
});

test("nudge-mcp links neither Tauri nor a web view, even through a library", () => {
  const packages = read("Cargo.lock").split("[[package]]");
  const reached = new Set(["nudge-mcp"]);
  for (const name of reached) {
    for (const entry of packages.filter((text) => text.includes(`name = "${name}"`))) {
      for (const [, dependency] of entry.matchAll(/^ "([\w-]+)/gm)) reached.add(dependency);
    }
  }
  expect(reached).toContain("tokio");
  expect([...reached].filter((name) => /^(tauri|wry$|webkit|gtk)/.test(name))).toEqual([]);
});
