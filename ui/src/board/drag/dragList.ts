import { signal } from "@preact/signals";
import type { Board, List } from "../../api/types";
import { attempt } from "../../design/notices";
import { listsWithout, moveList } from "../../state/lists";
import { columnOf } from "./dragging";
import { dragByPointer, type Point } from "./pointer";

/** Where the list being dragged would land, counted from the left. */
export const listDropIndex = signal<number | null>(null);

export function dragList(down: PointerEvent, heading: HTMLElement, board: Board, list: List): void {
  const from = board.lists.findIndex(({ id }) => id === list.id);

  /** A list takes the place of the one that the pointer has entered. */
  function indexAt({ clientX }: Point): number {
    return listsWithout(board, list).filter(({ id }, index) => {
      const box = columnOf(id)?.getBoundingClientRect();
      return box && clientX > (index < from ? box.right : box.left);
    }).length;
  }

  dragByPointer(down, heading, {
    id: list.id,
    aim(point) {
      listDropIndex.value = point && indexAt(point);
    },
    drop(point) {
      const to = indexAt(point);
      if (to !== from) void attempt(() => moveList(board, list, to));
    },
  });
}
