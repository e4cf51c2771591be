import { computed, signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Card, CardResult, Priority, UpdateCard } from "../api/types";
import { isDay } from "../design/days";
import { withNewer } from "./revisions";
import { Unconfirmed } from "./unconfirmed";

const confirmed = signal<ReadonlyMap<string, Card>>(new Map());
const unconfirmed = new Unconfirmed<Card>();

/** Every card that the page has heard of. Deleted ones stay, so that a late answer cannot bring them back. */
export const cards = computed<ReadonlyMap<string, Card>>(() => unconfirmed.over(confirmed.value));

const byList = computed(() => {
  const lists = new Map<string, Card[]>();
  for (const card of cards.value.values()) {
    if (card.deletedAt || card.parentCardId) continue;
    const list = lists.get(card.listId);
    if (list) list.push(card);
    else lists.set(card.listId, [card]);
  }
  for (const list of lists.values()) list.sort(byPosition);
  return lists;
});

export function cardsIn(listId: string): Card[] {
  return byList.value.get(listId) ?? [];
}

export function subtasksOf(cardId: string): Card[] {
  return [...cards.value.values()].filter((card) => card.parentCardId === cardId && !card.deletedAt).sort(byPosition);
}

export function byPosition(a: Card, b: Card): number {
  return a.position - b.position || Number(a.id > b.id) - Number(a.id < b.id);
}

export function rememberCards(...fresh: Card[]): void {
  confirmed.value = withNewer(confirmed.value, fresh);
}

// Changes come by the hundred, and are taken in as one.
const arrived: Card[] = [];
onChange("card", ({ card }) => {
  if (arrived.push(card) === 1) queueMicrotask(() => rememberCards(...arrived.splice(0)));
});

/** Returns a function that puts fresh cards in place of a board's, except for those that arrive from now on. */
export function startReplacing(boardId: string): (...fresh: Card[]) => void {
  const before = confirmed.peek();
  return (...fresh) => {
    const kept = [...confirmed.value].filter(
      ([id, card]) => card.boardId !== boardId || card.parentCardId || before.get(id) !== card,
    );
    confirmed.value = withNewer(new Map(kept), fresh);
  };
}

export async function createCard(listId: string, title: string): Promise<Card> {
  const { card } = await call("create_card", { listId, title });
  rememberCards(card);
  return card;
}

/** "none" clears the icon, the due date or the priority. */
export function updateCard(cardId: string, fields: Omit<UpdateCard, "cardId" | "listId">): Promise<void> {
  const { icon, dueDate, priority, descriptionRevision: _basedOn, ...plain } = fields;
  const shown: Partial<Card> = plain;
  if (icon) shown.icon = icon === "none" ? null : icon;
  if (priority) shown.priority = priority === "none" ? null : (priority as Priority);
  // Only the server knows which day a typed date such as "next friday" is.
  if (dueDate === "none" || (dueDate && isDay(dueDate))) shown.dueDate = dueDate === "none" ? null : dueDate;
  return showAtOnce(cardId, shown, call("update_card", { cardId, ...fields }));
}

export function setCompleted(cardId: string, completed: boolean): Promise<void> {
  return showAtOnce(cardId, { completed }, call("set_card_completed", { cardId, completed }));
}

export function dismissProposal(cardId: string): Promise<void> {
  return showAtOnce(cardId, { proposedBy: null }, call("dismiss_proposal", { cardId }));
}

export function deleteCard(cardId: string): Promise<void> {
  return showAtOnce(cardId, { deletedAt: new Date().toISOString() }, call("delete_card", { cardId }));
}

export function restoreCard(cardId: string): Promise<void> {
  return showAtOnce(cardId, { deletedAt: null }, call("restore_card", { cardId }));
}

export function moveCard(cardId: string, listId: string, beforeCardId?: string): Promise<void> {
  const others = cardsIn(listId).filter(({ id }) => id !== cardId);
  const index = others.findIndex(({ id }) => id === beforeCardId);
  const below = others[index]?.position;
  const position = below === undefined ? Number.MAX_VALUE : ((others[index - 1]?.position ?? below - 1) + below) / 2;
  return showAtOnce(cardId, { listId, position }, call("move_card", { cardId, listId, beforeCardId }));
}

function showAtOnce(cardId: string, fields: Partial<Card>, request: Promise<CardResult>): Promise<void> {
  const saving = request.then(({ card }) => rememberCards(card));
  return unconfirmed.show(cardId, fields, saving);
}
