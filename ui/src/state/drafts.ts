import type { Signal } from "@preact/signals";
import { stored } from "./stored";

/** Text that was typed and not sent yet. */
export function draftOf(name: string): Signal<string> {
  return stored(`draft.${name}`, "");
}

/** Empties the field at once, so that typing can go on, and puts the text back if sending fails. */
export async function sendDraft<Result>(
  draft: Signal<string>,
  send: (text: string) => Promise<Result>,
): Promise<Result | undefined> {
  const text = draft.value.trim();
  if (!text) return undefined;
  draft.value = "";
  try {
    return await send(text);
  } catch (error) {
    draft.value = [text, draft.value].filter(Boolean).join("\n");
    throw error;
  }
}
