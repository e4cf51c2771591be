import { call } from "../../api/client";
import type { Artifact } from "../../api/types";
import { saveFile } from "../../design/saveFile";

export type PreviewKind = "text" | "image" | "video";

/** Without parameters such as the character set. */
export function mediaTypeOf({ contentType }: Artifact): string {
  return contentType.replace(/;.*/s, "").trim().toLowerCase();
}

/** The agent chose the type, so only formats that cannot hold a script are drawn. SVG and HTML are text. */
export function previewKindOf(file: Artifact): PreviewKind | undefined {
  const type = mediaTypeOf(file);
  if (/^text\/|[/+](json|x-ndjson|xml|yaml|x-yaml|toml|javascript|x-sh|sql)$/.test(type)) return "text";
  if (/^image\/(png|jpeg|gif|webp|avif|bmp)$/.test(type)) return "image";
  return /^video\/(mp4|webm|ogg|quicktime)$/.test(type) ? "video" : undefined;
}

export async function readFile(
  { id }: Artifact,
  preview?: boolean,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; truncated: boolean }> {
  const { data, truncated } = await call("get_artifact", { artifactId: id, preview });
  return { bytes: bytesOf(data), truncated };
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const letters = atob(base64);
  return new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
}

export async function downloadFile(file: Artifact): Promise<void> {
  saveBytes(file.name, [(await readFile(file)).bytes]);
}

/** Never with its own type: a blob shares this page's origin, and a browser would run one that is HTML. */
export function saveBytes(name: string, parts: BlobPart[]): void {
  saveFile(name, new Blob(parts, { type: "application/octet-stream" }));
}
