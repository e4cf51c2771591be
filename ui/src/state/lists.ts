import { call } from "../api/client";
import type { Board, List } from "../api/types";
import { changeBoard } from "./boards";

export async function createList({ id: boardId }: Board, title: string): Promise<void> {
  const created = call("create_list", { boardId, title });
  await changeBoard(
    boardId,
    {},
    created.then(() => call("get_board", { boardId })),
  );
}

export function renameList(board: Board, listId: string, title: string): Promise<void> {
  const lists = board.lists.map((list) => (list.id === listId ? { ...list, title } : list));
  return changeBoard(board.id, { lists }, call("update_list", { listId, title }));
}

export function moveList(board: Board, list: List, index: number): Promise<void> {
  const lists = listsWithout(board, list).toSpliced(index, 0, list);
  return changeBoard(board.id, { lists }, call("update_list", { listId: list.id, index }));
}

/** The list stays until the answer comes, since one that holds cards is refused. */
export function removeList(board: Board, list: List): Promise<void> {
  return changeBoard(board.id, {}, call("delete_list", { listId: list.id }));
}

export function listsWithout(board: Board, list: List): List[] {
  return board.lists.filter(({ id }) => id !== list.id);
}
