import { call } from "../api/client";
import type { Workspace } from "../api/types";
import { chooseFolder, pickFolder } from "../folder/chooseFolder";
import { computer } from "../state/computer";

export function ownFolderOf(boardId?: string): Workspace | undefined {
  return computer.value.boardFolders.find((folder) => folder.boardId === boardId)?.workspace;
}

/** Where a board's jobs work. */
export function folderOf(boardId: string): Workspace | null {
  return ownFolderOf(boardId) ?? computer.value.workspace;
}

export function chooseOwnFolder(boardId: string): Promise<boolean> {
  const now = folderOf(boardId);
  return pickFolder({
    purpose: "Agents read and change the files in this folder when you give them a card from this board.",
    start: now?.exists ? now.path : undefined,
    use: (path) => call("set_board_folder", { boardId, path }),
  });
}

/** Changes the board's own folder if it has one, and otherwise the computer's. False if the user cancels. */
export function changeFolderOf(boardId?: string): Promise<boolean> {
  return boardId && ownFolderOf(boardId) ? chooseOwnFolder(boardId) : chooseFolder();
}

export async function ensureFolderOf(boardId: string): Promise<boolean> {
  return folderOf(boardId) !== null || chooseFolder();
}
