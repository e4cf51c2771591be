import type { Card } from "../../api/types";
import { aimAt, moveAndFollow, type Place } from "./dragging";
import { dragByPointer, listAt, type Point, scrollNearEdges } from "./pointer";

export function dragCard(down: PointerEvent, tile: HTMLElement, card: Card): void {
  dragByPointer(down, tile, {
    id: card.id,
    aim(point) {
      aimAt(point && placeAt(point, card));
      if (point) scrollNearEdges(listAt(point)?.querySelector(".list-cards"), point);
    },
    drop(point) {
      const place = placeAt(point, card);
      if (place) void moveAndFollow(card.id, place);
    },
  });
}

function placeAt(point: Point, card: Card): Place | null {
  const list = listAt(point);
  if (!list?.dataset.list) return null;
  const below = [...list.querySelectorAll<HTMLElement>("[data-card]")].find((tile) => {
    const { top, height } = tile.getBoundingClientRect();
    return tile.dataset.card !== card.id && point.clientY < top + height / 2;
  });
  return { listId: list.dataset.list, beforeCardId: below?.dataset.card };
}
