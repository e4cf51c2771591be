import type { Board, Card } from "../../api/types";
import { announce } from "../../design/notices";
import { shownIn } from "../../state/pages";
import { aimAt, columnOf, dragging, dropPlace, endDrag, moveAndFollow, tileOf } from "./dragging";

export const KEYBOARD_HELP = {
  id: "drag-help",
  text: "To move this card press Space, then the arrow keys, then Space again. Escape cancels.",
};

const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Where the card would land, while the keyboard holds one. */
let held: { column: number; row: number } | undefined;

export function dragByKeyboard(event: KeyboardEvent, board: Board, card: Card): void {
  const arrow = ARROWS[event.key];
  if (!held) {
    if (event.key !== " ") return;
    dragging.value = card.id;
    const column = board.lists.findIndex(({ id }) => id === card.listId);
    hold(
      board,
      card,
      column,
      shownIn(card.listId).findIndex(({ id }) => id === card.id),
    );
  } else if (arrow) {
    hold(board, card, held.column + arrow[0], held.row + arrow[1]);
  } else if (event.key === " " || event.key === "Enter") {
    const place = dropPlace.value;
    release(`Moved ${card.title}.`);
    if (place) void moveAndFollow(card.id, place);
  } else if (event.key === "Escape") {
    cancelKeyboardDrag();
  } else {
    return;
  }
  event.preventDefault();
}

export function cancelKeyboardDrag(): void {
  if (held) release("The card stays where it was.");
}

function hold(board: Board, card: Card, column: number, wantedRow: number): void {
  const list = board.lists[column];
  if (!list) return;
  const others = shownIn(list.id).filter(({ id }) => id !== card.id);
  const row = Math.max(0, Math.min(wantedRow, others.length));
  held = { column, row };
  aimAt({ listId: list.id, beforeCardId: others[row]?.id });
  const neighbour = others[row] ?? others.at(-1);
  const inView = (neighbour && tileOf(neighbour.id)) ?? columnOf(list.id);
  inView?.scrollIntoView({ block: "nearest", inline: "nearest" });
  announce(`${list.title}, position ${row + 1} of ${others.length + 1}.`);
}

function release(outcome: string): void {
  held = undefined;
  endDrag();
  announce(outcome);
}
