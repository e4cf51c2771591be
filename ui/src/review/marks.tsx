import { FileKey, FileMinus, FilePen, FilePlus, FileSymlink } from "lucide-preact";
import type { VNode } from "preact";
import type { ChangedFile, FileChange } from "../api/types";
import { formatBytes } from "../design/format";
import type { BadgeProps } from "../design/Status";

export type Mark = Required<BadgeProps>;

export const CHANGES: Record<FileChange, Mark> = {
  added: { text: "Added", tone: "good", icon: FilePlus },
  changed: { text: "Changed", tone: "warn", icon: FilePen },
  permissions: { text: "Permissions changed", tone: "warn", icon: FileKey },
  removed: { text: "Removed", tone: "bad", icon: FileMinus },
  renamed: { text: "Renamed", tone: "accent", icon: FileSymlink },
};

export function MarkIcon({ mark: { tone, icon: Icon } }: { mark: Mark }): VNode {
  return (
    <span class="file-mark" data-tone={tone}>
      <Icon />
    </span>
  );
}

/** Such as "Renamed from old.txt · 2 kB". */
export function describeChange({ change, renamedFrom, kind, bytesBefore, bytesAfter }: ChangedFile): string {
  const deed = renamedFrom ? `Renamed from ${renamedFrom}` : CHANGES[change].text;
  return `${deed} · ${kind === "file" ? formatBytes(bytesAfter ?? bytesBefore ?? 0) : kind}`;
}
