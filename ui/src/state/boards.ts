import { computed, signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Board, BoardResult, List, Stage } from "../api/types";
import { stored } from "./stored";
import { Unconfirmed } from "./unconfirmed";

const confirmed = signal<ReadonlyMap<string, Board>>(new Map());
const unconfirmed = new Unconfirmed<Board>();

export const boards = computed<Board[]>(() => [...unconfirmed.over(confirmed.value).values()]);
export const lastBoardId = stored<string | null>("board", null);
/** The board that was open last, or the first. */
export const homeBoard = computed<Board | undefined>(
  () => boards.value.find(({ id }) => id === lastBoardId.value) ?? boards.value[0],
);

export async function loadBoards(): Promise<void> {
  confirmed.value = new Map((await call("list_boards", {})).boards.map((board) => [board.id, board]));
}

export function rememberBoard(board: Board): void {
  confirmed.value = new Map(confirmed.value).set(board.id, board);
}

onChange("board", ({ board }) => rememberBoard(board));

export async function createBoard(title: string): Promise<Board> {
  const { board } = await call("create_board", { title });
  rememberBoard(board);
  return board;
}

export function renameBoard(boardId: string, title: string): Promise<void> {
  return changeBoard(boardId, { title }, call("update_board", { boardId, title }));
}

/** Shows the fields at once. A board has no revision, so a live change that came meanwhile wins over the answer. */
export function changeBoard(boardId: string, fields: Partial<Board>, request: Promise<BoardResult>): Promise<void> {
  const before = confirmed.value.get(boardId);
  const saving = request.then(({ board }) => confirmed.value.get(boardId) === before && rememberBoard(board));
  return unconfirmed.show(boardId, fields, saving);
}

export function listAt(board: Board, stage: Stage): List | undefined {
  return board.lists.find((list) => list.stage === stage);
}

export function boardPath(boardId: string): string {
  return `/boards/${boardId}`;
}

/** A card that an agent has yet to write has no id, and is shown on its board. */
export function cardPath(boardId: string, cardId: string | null): string {
  return cardId ? `${boardPath(boardId)}/cards/${cardId}` : boardPath(boardId);
}

export function canvasesPath(boardId: string): string {
  return `${boardPath(boardId)}/canvases`;
}
