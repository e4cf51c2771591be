import { signal } from "@preact/signals";
import { attempt } from "../../design/notices";
import { moveCard } from "../../state/cards";

export interface Place {
  listId: string;
  /** The bottom of the list by default. */
  beforeCardId?: string;
}

/** The id of the card or list being dragged. It stays where it is until the drop; a line shows where it would land. */
export const dragging = signal<string | null>(null);
export const dropPlace = signal<Place | null>(null);

export function aimAt(place: Place | null): void {
  const current = dropPlace.value;
  if (current?.listId !== place?.listId || current?.beforeCardId !== place?.beforeCardId) dropPlace.value = place;
}

export function endDrag(): void {
  dragging.value = null;
  dropPlace.value = null;
}

export function tileOf(cardId: string): HTMLElement | null {
  return document.querySelector(`[data-card="${CSS.escape(cardId)}"]`);
}

export function columnOf(listId: string): HTMLElement | null {
  return document.querySelector(`[data-list="${CSS.escape(listId)}"]`);
}

/** Moves a card. It is drawn anew in its new list, so if it had the focus, the focus goes after it. */
export function moveAndFollow(cardId: string, { listId, beforeCardId }: Place): Promise<void> {
  if (tileOf(cardId)?.contains(document.activeElement)) {
    requestAnimationFrame(() => tileOf(cardId)?.querySelector("a")?.focus());
  }
  return attempt(() => moveCard(cardId, listId, beforeCardId));
}
