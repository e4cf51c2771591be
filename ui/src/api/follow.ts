import { signal } from "@preact/signals";
import { call } from "./client";
import type { Change } from "./types";

const RETRY_MILLISECONDS = { first: 250, longest: 3000 };

export const isReachable = signal(true);
/** Goes up whenever everything on screen must be read afresh; 0 until the first load. */
export const epoch = signal(0);

const listeners = new Set<(change: Change) => void>();

/** Listens for one kind of change until the returned function is called. */
export function onChange<Kind extends Change["kind"]>(
  kind: Kind,
  listen: (change: Extract<Change, { kind: Kind }>) => void,
): () => void {
  const listener = (change: Change): void => {
    if (change.kind === kind) listen(change as Extract<Change, { kind: Kind }>);
  };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Keeps the page current until the returned function is called. `load` reads what every screen needs. */
export function followChanges(load: () => Promise<void>): () => void {
  let cursor: string | undefined;
  let stale = true;
  let current = new AbortController();

  async function step(signal: AbortSignal): Promise<void> {
    cursor ??= (await call("follow", {}, signal)).cursor;
    if (stale) {
      await load();
      stale = false;
      isReachable.value = true;
      epoch.value++;
    }
    const answer = await call("follow", { cursor }, signal);
    cursor = answer.cursor;
    stale = answer.reset;
    for (const change of answer.changes) for (const listener of listeners) listener(change);
  }

  async function loop(signal: AbortSignal): Promise<void> {
    let delay = RETRY_MILLISECONDS.first;
    while (!signal.aborted) {
      try {
        await step(signal);
        delay = RETRY_MILLISECONDS.first;
      } catch {
        if (signal.aborted) return;
        isReachable.value = false;
        stale = true;
        await new Promise((resolve) => setTimeout(resolve, delay));
        delay = Math.min(delay * 2, RETRY_MILLISECONDS.longest);
      }
    }
  }

  // A browser allows six connections to one address, so hidden tabs share one. The rest catch up when shown.
  function restart(): void {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    if (!document.hidden) void loop(signal);
    else navigator.locks?.request("follow", { signal }, () => loop(signal)).catch(ignoreAbort);
  }

  document.addEventListener("visibilitychange", restart);
  restart();
  return () => {
    document.removeEventListener("visibilitychange", restart);
    current.abort();
  };
}

function ignoreAbort(error: unknown): void {
  if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}
