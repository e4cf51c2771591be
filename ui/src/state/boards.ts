import { signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Board, List, Stage } from "../api/types";
import { stored } from "./stored";

export const boards = signal<Board[]>([]);
export const lastBoardId = stored<string | null>("board", null);

export async function loadBoards(): Promise<void> {
  boards.value = (await call("list_boards", {})).boards;
}

onChange("board", ({ board }) => {
  const index = boards.value.findIndex(({ id }) => id === board.id);
  boards.value = index < 0 ? [...boards.value, board] : boards.value.with(index, board);
});

export function listAt(board: Board, stage: Stage): List | undefined {
  return board.lists.find((list) => list.stage === stage);
}

export function boardPath(boardId: string): string {
  return `/boards/${boardId}`;
}

export function cardPath(boardId: string, cardId: string): string {
  return `${boardPath(boardId)}/cards/${cardId}`;
}
