import { call } from "../../api/client";
import type { ChangedFile, Version } from "../../api/types";
import { baseName } from "../../design/format";
import { bytesOf, saveBytes } from "../../jobs/files/content";

export interface FileProps {
  jobId: string;
  file: ChangedFile;
}

export type VersionProps = FileProps & { version: Version };

export const VERSION_NAMES: Record<Version, string> = { before: "Before", after: "After" };

/** The versions that exist. Of a link or a folder, none can be opened. */
export function versionsOf({ kind, change }: ChangedFile): Version[] {
  if (kind !== "file") return [];
  if (change === "added") return ["after"];
  return change === "removed" ? ["before"] : ["before", "after"];
}

/** Only formats that cannot hold a script are drawn. SVG is compared as text. */
export function pictureTypeOf({ path }: ChangedFile): string | undefined {
  const ending = /\.(png|jpe?g|gif|webp|avif|bmp)$/i.exec(path)?.[1];
  return ending && `image/${ending.toLowerCase().replace("jpg", "jpeg")}`;
}

/** Its text can be compared, but it takes another program to open it. */
export function isDocument({ path }: ChangedFile): boolean {
  return /\.(docx|xlsx|pptx|pdf)$/i.test(path);
}

export async function readPart(
  { jobId, file, version }: VersionProps,
  offset = 0,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; truncated: boolean }> {
  const { data, truncated } = await call("get_file_version", { jobId, path: file.path, version, offset });
  return { bytes: bytesOf(data), truncated };
}

export async function readVersion(wanted: VersionProps): Promise<Uint8Array<ArrayBuffer>[]> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let offset = 0; ; ) {
    const { bytes, truncated } = await readPart(wanted, offset);
    parts.push(bytes);
    offset += bytes.length;
    if (!truncated) return parts;
  }
}

export async function downloadVersion(wanted: VersionProps): Promise<void> {
  const { path, renamedFrom } = wanted.file;
  const earlier = baseName(renamedFrom ?? path).replace(/(?<=.)(\.[^.]*)?$/, " (before)$&");
  saveBytes(wanted.version === "before" ? earlier : baseName(path), await readVersion(wanted));
}
