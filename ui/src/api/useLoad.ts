import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./client";
import { epoch } from "./follow";

export interface Loaded<Value> {
  /** The last good result. It stays while a newer one loads or fails. */
  value?: Value;
  error?: string;
  reload: () => void;
}

/** Loads now, when `inputs` change, and after a reconnect. An answer that was overtaken is dropped. */
export function useLoad<Value>(load: () => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const [result, setResult] = useState<{ value?: Value; error?: string }>({});
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ value }),
      (error) => wanted && setResult(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, reloads, epoch.value]);
  return { ...result, reload: () => setReloads((count) => count + 1) };
}
