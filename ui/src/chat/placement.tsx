import { type Signal, signal } from "@preact/signals";
import { MessagesSquare } from "lucide-preact";
import type { VNode } from "preact";
import type { Card } from "../api/types";
import { Button } from "../design/Button";
import { stored } from "../state/stored";
import { aboutCard, focusMessage } from "./draft";

// A phone shows the board or the chat. The style sheet applies whichever of the two settings fits the width.
export const chatBesideBoard = stored("chatBeside", true);
export const phoneTab = signal<"board" | "chat">("board");
export const chatBesideCanvas = stored("chatBesideCanvas", false);

export function ChatToggle({ shown }: { shown: Signal<boolean> }): VNode {
  return (
    <Button
      look="quiet"
      icon={MessagesSquare}
      label="Chat"
      aria-pressed={shown.value}
      onPress={() => (shown.value = !shown.value)}
    >
      <span class="when-roomy">Chat</span>
    </Button>
  );
}

/** On a phone the chat covers the board or canvas, so it steps aside when the user goes to one. */
export function makeRoom(): void {
  phoneTab.value = "board";
  if (matchMedia("(width < 760px)").matches) chatBesideCanvas.value = false;
}

/** Brings the board's chat forward, and has its messages name this card to the agent. */
export function askAbout(card: Card): void {
  aboutCard.value = card;
  chatBesideBoard.value = true;
  phoneTab.value = "chat";
  // The card's dialog gives the focus back as it closes.
  requestAnimationFrame(focusMessage);
}
