import { type Signal, signal } from "@preact/signals";

const signals = new Map<string, Signal<unknown>>();

/** A signal that survives a reload. The same name always gives the same signal. */
export function stored<Value>(name: string, initial: Value, { acrossTabs = false } = {}): Signal<Value> {
  const key = `nudge.${name}`;
  const known = signals.get(key);
  if (known) return known as Signal<Value>;

  const read = (): Value => guarded(() => JSON.parse(localStorage.getItem(key) ?? "null")) ?? initial;
  const created = signal(read());
  created.subscribe((value) =>
    guarded(() =>
      value === initial ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value)),
    ),
  );
  if (acrossTabs) {
    addEventListener("storage", (event) => {
      if (event.key === key) created.value = read();
    });
  }
  signals.set(key, created);
  return created;
}

/** Storage can be full or switched off. The value then lasts as long as the tab. */
function guarded<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch (error) {
    console.warn("Browser storage is not usable.", error);
    return undefined;
  }
}
