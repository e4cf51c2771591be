import { signal } from "@preact/signals";

/** The composer in use. `times` counts requests, so that asking again brings the focus back to it. */
export const openedComposer = signal<{ listId: string; times: number } | null>(null);

export function openComposer(listId: string): void {
  openedComposer.value = { listId, times: (openedComposer.value?.times ?? 0) + 1 };
}
