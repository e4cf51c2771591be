// Lists are read a page at a time. This knows how far each has been read, and so which of the known cards it shows.

import { batch, signal } from "@preact/signals";
import { call } from "../api/client";
import type { Board, Card, Cards } from "../api/types";
import { byPosition, cardsIn, rememberCards, startReplacing } from "./cards";
import { filterOf, isFiltered } from "./filters";

const PAGE = { usual: 40, largest: 1000 };

interface Reading {
  boardId: string;
  /** For each list that is not read to its end: the last card read, and where the next page starts. */
  ends: Record<string, { last: Card; cursor: string } | undefined>;
  /** The cards that passed the filter, if there is one. */
  matches?: ReadonlySet<string>;
}

const reading = signal<Reading | undefined>(undefined);
let latestLoad = 0;

export function shownIn(listId: string): Card[] {
  const matches = reading.value?.matches;
  const last = reading.value?.ends[listId]?.last;
  return cardsIn(listId).filter((card) => (!matches || matches.has(card.id)) && (!last || byPosition(card, last) <= 0));
}

export function nextPageOf(listId: string): string | undefined {
  return reading.value?.ends[listId]?.cursor;
}

/** Such as "3", or "40+" for a list that is not read to its end. */
export function countIn(listId: string): string {
  return `${shownIn(listId).length.toLocaleString()}${nextPageOf(listId) ? "+" : ""}`;
}

/** Reads each list from its top, as far as it was read before. Only the latest call counts. */
export async function loadCards(board: Board): Promise<void> {
  const load = ++latestLoad;
  const filtered = isFiltered(board.id);
  const replace = filtered ? rememberCards : startReplacing(board.id);
  const readSoFar = (listId: string): number => (reading.value?.boardId === board.id ? shownIn(listId).length : 0);
  const pages = await Promise.all(
    board.lists.map(({ id }) => readPage(board, id, Math.min(Math.max(readSoFar(id), PAGE.usual), PAGE.largest))),
  );
  if (load !== latestLoad) return;
  const found = pages.flatMap((page) => page.cards);
  batch(() => {
    replace(...found);
    reading.value = {
      boardId: board.id,
      ends: Object.fromEntries(board.lists.map(({ id }, index) => [id, endOf(pages[index])])),
      matches: filtered ? new Set(found.map(({ id }) => id)) : undefined,
    };
  });
}

export async function loadMoreCards(board: Board, listId: string): Promise<void> {
  const end = reading.value?.ends[listId];
  if (!end) return;
  const page = await readPage(board, listId, PAGE.usual, end.cursor);
  const now = reading.value;
  if (now?.ends[listId] !== end) return;
  batch(() => {
    rememberCards(...page.cards);
    reading.value = {
      ...now,
      ends: { ...now.ends, [listId]: endOf(page) },
      matches: now.matches && new Set([...now.matches, ...page.cards.map(({ id }) => id)]),
    };
  });
}

function readPage(board: Board, listId: string, limit: number, cursor?: string): Promise<Cards> {
  return call("list_cards", { ...filterOf(board.id).value, boardId: board.id, listId, limit, cursor });
}

function endOf(page: Cards | undefined): Reading["ends"][string] {
  const last = page?.cards.at(-1);
  return last && page?.nextCursor ? { last, cursor: page.nextCursor } : undefined;
}
