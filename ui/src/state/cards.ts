import { batch, computed, signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Board, Card, CardResult } from "../api/types";
import { withNewer } from "./revisions";

export const CARDS_A_PAGE = 40;

const confirmed = signal<ReadonlyMap<string, Card>>(new Map());
/** Changes that show already and that the server has not answered yet. */
const unconfirmed = signal<{ cardId: string; fields: Partial<Card> }[]>([]);
/** Where each list's next page starts. A list with no entry is loaded to its end. */
export const nextPages = signal<Record<string, string | undefined>>({});

export const cards = computed<ReadonlyMap<string, Card>>(() => {
  const shown = new Map(confirmed.value);
  for (const { cardId, fields } of unconfirmed.value) {
    const card = shown.get(cardId);
    if (card) shown.set(cardId, { ...card, ...fields });
  }
  return shown;
});

export function cardsIn(listId: string): Card[] {
  return [...cards.value.values()]
    .filter((card) => card.listId === listId)
    .sort((a, b) => a.position - b.position || (a.id < b.id ? -1 : 1));
}

/** Such as "3", or "40+" for a list that is not loaded to its end. */
export function countIn(listId: string): string {
  return `${cardsIn(listId).length}${nextPages.value[listId] ? "+" : ""}`;
}

export function rememberCards(...fresh: Card[]): void {
  confirmed.value = withNewer(confirmed.value, fresh);
}

onChange("card", ({ card }) => rememberCards(card));

/** Reads the top of each list. It replaces what was held, except for what arrived meanwhile. */
export async function loadCards(board: Board): Promise<void> {
  const before = confirmed.peek();
  const pages = await Promise.all(
    board.lists.map(({ id }) => call("list_cards", { boardId: board.id, listId: id, limit: CARDS_A_PAGE })),
  );
  const kept = [...confirmed.value].filter(([id, card]) => card.boardId !== board.id || before.get(id) !== card);
  const cursors = Object.fromEntries(board.lists.map(({ id }, index) => [id, pages[index]?.nextCursor]));
  batch(() => {
    confirmed.value = new Map(kept);
    rememberCards(...pages.flatMap((page) => page.cards));
    nextPages.value = { ...nextPages.value, ...cursors };
  });
}

export async function loadMoreCards(boardId: string, listId: string): Promise<void> {
  const cursor = nextPages.value[listId];
  if (!cursor) return;
  const page = await call("list_cards", { boardId, listId, cursor, limit: CARDS_A_PAGE });
  batch(() => {
    rememberCards(...page.cards);
    nextPages.value = { ...nextPages.value, [listId]: page.nextCursor };
  });
}

export async function createCard(listId: string, title: string): Promise<Card> {
  const { card } = await call("create_card", { listId, title });
  rememberCards(card);
  return card;
}

export function updateCard(cardId: string, fields: { title?: string; description?: string }): Promise<void> {
  return showAtOnce(cardId, fields, call("update_card", { cardId, ...fields }));
}

export function moveCard(cardId: string, listId: string, beforeCardId?: string): Promise<void> {
  const others = cardsIn(listId).filter(({ id }) => id !== cardId);
  const index = others.findIndex(({ id }) => id === beforeCardId);
  const below = others[index]?.position;
  const position = below === undefined ? Number.MAX_VALUE : ((others[index - 1]?.position ?? below - 1) + below) / 2;
  return showAtOnce(cardId, { listId, position }, call("move_card", { cardId, listId, beforeCardId }));
}

async function showAtOnce(cardId: string, fields: Partial<Card>, request: Promise<CardResult>): Promise<void> {
  const change = { cardId, fields };
  unconfirmed.value = [...unconfirmed.value, change];
  try {
    rememberCards((await request).card);
  } finally {
    unconfirmed.value = unconfirmed.value.filter((other) => other !== change);
  }
}
