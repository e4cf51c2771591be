import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Board, List, Stage } from "../api/types";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { isFiltered } from "../state/filters";
import { loadMoreCards, nextPageOf, shownIn } from "../state/pages";
import { CardTile } from "./CardTile";
import { dropPlace } from "./drag/dragging";
import { useWindow } from "./useWindow";

const HINTS: Record<Stage, string> = {
  backlog: "Things to do start here.",
  inProgress: "Agents work on cards here.",
  review: "Finished work waits for you.",
  done: "Work that you have accepted.",
};

export function ListCards({ board, list }: { board: Board; list: List }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const shown = shownIn(list.id);
  const slots = useWindow(shown, scroller);
  const nextPage = nextPageOf(list.id);
  const drop = dropPlace.value?.listId === list.id ? dropPlace.value : undefined;
  const hint = isFiltered(board.id) ? "No card here matches." : list.stage && HINTS[list.stage];
  return (
    <div ref={scroller} class="list-cards">
      <ul data-drop-last={drop !== undefined && !drop.beforeCardId}>
        {slots.map((slot) =>
          "gap" in slot ? (
            <li key={slot.key} class="list-gap" aria-hidden="true" style={{ height: `${slot.gap}px` }} />
          ) : (
            <li
              key={slot.card.id}
              class="tile-slot"
              aria-posinset={slot.index + 1}
              aria-setsize={nextPage ? -1 : shown.length}
              data-card={slot.card.id}
              data-drop-above={drop?.beforeCardId === slot.card.id}
            >
              <CardTile board={board} card={slot.card} stage={list.stage} />
            </li>
          ),
        )}
      </ul>
      {nextPage && <MoreCards key={nextPage} onNear={() => loadMoreCards(board, list.id)} />}
      {shown.length === 0 && hint && <p class="list-hint soft">{hint}</p>}
    </div>
  );
}

/** The end of what is shown of a list. Scrolling near it brings the next page. */
function MoreCards({ onNear }: { onNear: () => Promise<void> }): VNode {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!end.current) return;
    const options = { root: end.current.parentElement, rootMargin: "600px" };
    const watcher = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && attempt(onNear), options);
    watcher.observe(end.current);
    return () => watcher.disconnect();
  }, []);
  return (
    <div ref={end} class="stack">
      <Button look="quiet" small onPress={onNear}>
        Show more cards
      </Button>
    </div>
  );
}
