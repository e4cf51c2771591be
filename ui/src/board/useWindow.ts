import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Card } from "../api/types";
import { dragging } from "./drag/dragging";

/** In pixels. The window moves in steps, so that most scroll events draw nothing. */
const WINDOW = { margin: 400, step: 200, unmeasuredCard: 88 };

/** A card to draw, or the empty height that stands for the cards between. */
export type Slot = { card: Card; index: number } | { gap: number; key: string };

/** Picks the cards in and near sight, so that a list of any length costs the same to draw. */
export function useWindow(cards: Card[], scroller: RefObject<HTMLElement | null>): Slot[] {
  const heights = useMemo(() => new Map<string, number>(), []);
  const [top, setTop] = useState(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    function follow(this: HTMLElement): void {
      // Measured before any card leaves, so that its gap is exactly as high and nothing jumps.
      for (const slot of this.querySelectorAll<HTMLElement>("[data-card]")) {
        heights.set(slot.dataset.card ?? "", slot.getBoundingClientRect().height);
      }
      setTop(Math.floor(this.scrollTop / WINDOW.step) * WINDOW.step);
    }
    element.addEventListener("scroll", follow, { passive: true });
    return () => element.removeEventListener("scroll", follow);
  }, []);

  // A card that holds the focus or is being dragged would lose either if it were removed.
  const kept = [dragging.peek(), document.activeElement?.closest<HTMLElement>("[data-card]")?.dataset.card];
  const [from, to] = [top - WINDOW.margin, top + WINDOW.step + innerHeight + WINDOW.margin];
  const slots: Slot[] = [];
  let offset = 0;
  for (const [index, card] of cards.entries()) {
    const height = heights.get(card.id) || WINDOW.unmeasuredCard;
    const last = slots.at(-1);
    if ((offset + height > from && offset < to) || kept.includes(card.id)) slots.push({ card, index });
    else if (last && "gap" in last) last.gap += height;
    else slots.push({ gap: height, key: `gap ${slots.length && card.id}` });
    offset += height;
  }
  return slots;
}
