import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { requireProgram } from "./programs.ts";

/** By path, which is kept as written and may start with one `../`. */
export type Files = Record<string, string | { link: string }>;

export function pack(format: "tar.gz" | "zip", files: Files): Buffer {
  const scratch = mkdtempSync(join(tmpdir(), "nudge-archive-"));
  const [cwd, archive] = [join(scratch, "files"), join(scratch, `archive.${format}`)];
  try {
    for (const [name, content] of Object.entries(files)) {
      const path = join(cwd, name);
      mkdirSync(dirname(path), { recursive: true });
      if (typeof content === "string") writeFileSync(path, content);
      else symlinkSync(content.link, path);
    }
    const [program, flags] = format === "zip" ? ["zip", "-qy"] : ["tar", "-czPf"];
    execFileSync(requireProgram(program), [flags, archive, ...Object.keys(files)], { cwd });
    return readFileSync(archive);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export function sha256(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}
