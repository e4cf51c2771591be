import type { Workspace } from "../api/types";
import { computer } from "../state/computer";

/** The computer's folder and the boards' own, each once. */
export function jobFolders(): Workspace[] {
  const { workspace, boardFolders } = computer.value;
  const all = [...(workspace ? [workspace] : []), ...boardFolders.map((own) => own.workspace)];
  return [...new Map(all.map((folder) => [folder.path, folder])).values()];
}
