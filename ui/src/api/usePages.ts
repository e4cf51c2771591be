import { useEffect, useState } from "preact/hooks";
import { onChange } from "./follow";
import type { Change } from "./types";
import { type Loaded, useLoad } from "./useLoad";

const ITEMS_A_PAGE = 50;
const SETTLE_MILLISECONDS = 120;

export interface Paged<Page> extends Loaded<Page[]> {
  /** Absent once the last page is there. */
  showMore?: () => void;
}

/** Loads a paged list as far as the user has asked for, and again when `inputs` change. */
export function usePages<Page extends { nextCursor?: string }>(
  read: (paging: { cursor?: string; limit: number }) => Promise<Page>,
  inputs: unknown[],
): Paged<Page> {
  const [wanted, setWanted] = useState(1);
  const loaded = useLoad(async () => {
    const pages: Page[] = [];
    do {
      pages.push(await read({ cursor: pages.at(-1)?.nextCursor, limit: ITEMS_A_PAGE }));
    } while (pages.length < wanted && pages.at(-1)?.nextCursor);
    return pages;
  }, [...inputs, wanted]);
  return { ...loaded, showMore: loaded.value?.at(-1)?.nextCursor ? () => setWanted(wanted + 1) : undefined };
}

/** A number that goes up once for each burst of changes that `matters`, to load something again by. */
export function useChangeCount<Kind extends Change["kind"]>(
  kind: Kind,
  matters: (change: Extract<Change, { kind: Kind }>) => boolean = () => true,
): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = onChange(kind, (change) => {
      if (!matters(change)) return;
      timer ??= setTimeout(() => {
        timer = undefined;
        setCount((before) => before + 1);
      }, SETTLE_MILLISECONDS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return count;
}
