import { signal } from "@preact/signals";
import { messageOf, post, token } from "./client";

export const isPairing = signal(false);
export const pairingError = signal<string | null>(null);

/** Trades the one-use code in the address, if there is one, for this browser's own token. */
export async function pairFromAddress(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get("pair");
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  isPairing.value = true;
  try {
    token.value = (await post<{ token: string }>("pair", { code })).token;
    pairingError.value = null;
  } catch (error) {
    // Only the unpaired screen shows this, so a browser that is already paired just goes on.
    pairingError.value = messageOf(error);
  } finally {
    isPairing.value = false;
  }
}
