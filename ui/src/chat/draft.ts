import { signal } from "@preact/signals";
import type { Card } from "../api/types";
import { draftOf } from "../state/drafts";

/** One draft serves every chat, so that it survives a change of agent, model or folder. */
export const draft = draftOf("chat");
/** The card that the user asked to talk about. */
export const aboutCard = signal<Card | null>(null);
/** Goes up whenever the message field should take the focus. */
export const focusRequests = signal(0);

export function focusMessage(): void {
  focusRequests.value++;
}

/** For a pressed button that goes away. On a touch screen the focus would only raise a keyboard over the reply. */
export function passFocusOn(): void {
  if (matchMedia("(pointer: fine)").matches) focusMessage();
}
