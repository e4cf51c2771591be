import { signal } from "@preact/signals";
import { call, dropReads } from "./client";
import { isFromAfar } from "./pairing";
import type { Change } from "./types";

const RETRY_MILLISECONDS = { first: 250, longest: 3000 };
/** A link that dies, as when a phone leaves the network, gives no error: only silence tells. */
const SILENCE_MILLISECONDS = { greeting: 8000, step: 65_000 };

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

  function noteLoss(): void {
    isReachable.value = false;
    stale = true;
    dropReads();
  }

  /** Asks what is answered at once, to learn quickly whether anyone is there. */
  async function greet(signal: AbortSignal): Promise<void> {
    // It still asks, since a phone that is the hotspot can be "offline" and yet reach the computer.
    if (isFromAfar && !navigator.onLine) noteLoss();
    const answer = await call("follow", {}, signal);
    cursor ??= answer.cursor;
  }

  async function step(signal: AbortSignal): Promise<void> {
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
    let greeted = false;
    while (!signal.aborted) {
      try {
        if (!greeted) await within(SILENCE_MILLISECONDS.greeting, signal, greet);
        greeted = true;
        await within(SILENCE_MILLISECONDS.step, signal, step);
        delay = RETRY_MILLISECONDS.first;
      } catch {
        if (signal.aborted) return;
        noteLoss();
        greeted = false;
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

  const listening = new AbortController();
  document.addEventListener("visibilitychange", restart, { signal: listening.signal });
  for (const event of ["online", "offline"]) addEventListener(event, restart, { signal: listening.signal });
  restart();
  return () => {
    listening.abort();
    current.abort();
  };
}

/** Gives up on `work` when the time is over or `outer` is aborted. */
function within(milliseconds: number, outer: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const inner = new AbortController();
  const abort = (): void => inner.abort();
  const timer = setTimeout(abort, milliseconds);
  outer.addEventListener("abort", abort);
  const givenUp = new Promise<void>((_, reject) => inner.signal.addEventListener("abort", reject));
  return Promise.race([work(inner.signal), givenUp]).finally(() => {
    clearTimeout(timer);
    outer.removeEventListener("abort", abort);
  });
}

function ignoreAbort(error: unknown): void {
  if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}
