interface Revised {
  id: string;
  revision: number;
}

/** Adds items to a copy of the map. Answers and live changes can cross, so the newer copy of each wins. */
export function withNewer<Item extends Revised>(known: ReadonlyMap<string, Item>, items: Item[]): Map<string, Item> {
  const merged = new Map(known);
  for (const item of items) {
    if (item.revision >= (merged.get(item.id)?.revision ?? item.revision)) merged.set(item.id, item);
  }
  return merged;
}
