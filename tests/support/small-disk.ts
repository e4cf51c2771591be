import { chmodSync } from "node:fs";
import { requireProgram } from "./programs.ts";
import type { Sandbox } from "./sandbox.ts";

/** From its next start, Nudge finds a small, empty disk at this folder of the sandbox. Linux only. */
export function onSmallDisk(sandbox: Sandbox, folder: string, bytes: number): void {
  const mount = `${requireProgram("mount")} -t tmpfs -o size=${bytes},mode=700 tmpfs "${sandbox.folder(folder)}"`;
  const wrapper = `${requireProgram("unshare")} --map-root-user --mount sh -c '${mount} && exec "$0" "$@"'`;
  sandbox.binary = sandbox.write("bin/on-small-disk", `#!/bin/sh\nexec ${wrapper} '${sandbox.nudgeMcp}' "$@"\n`);
  chmodSync(sandbox.binary, 0o700);
}
