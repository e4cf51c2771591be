import { setTimeout } from "node:timers/promises";
import { inspect } from "node:util";

/** Reads until the value is accepted (by default, truthy), and returns it. A timeout shows the last value read. */
export async function waitFor<T>(
  what: string,
  read: () => T | Promise<T>,
  accept: (value: T) => unknown = Boolean,
  milliseconds = 30_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + milliseconds;
  for (let pause = 5; ; pause = Math.min(pause * 2, 100)) {
    const value = await read();
    if (value != null && accept(value)) return value;
    if (Date.now() > deadline)
      throw new Error(`Gave up waiting for ${what}. Last seen: ${inspect(value, { depth: 4 })}`);
    await setTimeout(pause);
  }
}
