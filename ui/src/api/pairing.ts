import { signal } from "@preact/signals";
import { messageOf, post, token, wasUnpaired } from "./client";

/** Phones come over TLS, and this computer's own browsers never do. Known even while Nudge does not answer. */
export const isFromAfar = location.protocol === "https:";
export const isPairing = signal(false);
export const pairingError = signal<string | null>(null);

/** Trades the one-use code in the address, if there is one, for this browser's own token. */
export async function pairFromAddress(): Promise<void> {
  const code = codeIn(location.href);
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  await pair(code);
}

/** The same for a link that was pasted. */
export async function pairFromLink(link: string): Promise<void> {
  const code = codeIn(link);
  if (!code) {
    pairingError.value = "That is not a pairing link. Copy the whole link, then paste it again.";
  } else if (!link.startsWith(`${location.origin}/`)) {
    pairingError.value = `That link is for another address. Open it in a browser, or use one for ${location.host}.`;
  } else {
    await pair(code);
  }
}

function codeIn(link: string): string | null {
  return new URLSearchParams(link.split("#")[1]).get("pair");
}

async function pair(code: string): Promise<void> {
  isPairing.value = true;
  try {
    token.value = (await post<{ token: string }>("pair", { code })).token;
    wasUnpaired.value = false;
    pairingError.value = null;
  } catch (error) {
    // Only the unpaired screen shows this, so a browser that is already paired just goes on.
    pairingError.value = messageOf(error);
  } finally {
    isPairing.value = false;
  }
}
