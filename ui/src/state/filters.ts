import { type Signal, signal } from "@preact/signals";
import type { ListCards } from "../api/types";

export type Filter = Pick<ListCards, "query" | "labelId" | "assigneeId" | "priority" | "dueBy">;

const filters = new Map<string, Signal<Filter | null>>();

/** Each board has its own, which lasts as long as the tab. Null while the filter bar is closed. */
export function filterOf(boardId: string): Signal<Filter | null> {
  const filter = filters.get(boardId) ?? signal(null);
  filters.set(boardId, filter);
  return filter;
}

export function isFiltered(boardId: string): boolean {
  return Object.values(filterOf(boardId).value ?? {}).some(Boolean);
}
