import "./ListColumn.css";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, List, Stage } from "../api/types";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { CARDS_A_PAGE, cardsIn, countIn, loadMoreCards, nextPages } from "../state/cards";
import { CardComposer } from "./CardComposer";
import { CardTile } from "./CardTile";
import { dropPlace } from "./drag/dragging";

const HINTS: Record<Stage, string> = {
  backlog: "Things to do start here.",
  inProgress: "Agents work on cards here.",
  review: "Finished work waits for you.",
  done: "Work that you have accepted.",
};

export function ListColumn({ board, list }: { board: Board; list: List }): VNode {
  const [room, setRoom] = useState(CARDS_A_PAGE);
  const known = cardsIn(list.id);
  const shown = known.slice(0, room);
  const nextPage = nextPages.value[list.id];
  const hasMore = nextPage !== undefined || known.length > room;
  const drop = dropPlace.value?.listId === list.id ? dropPlace.value : undefined;

  async function showMore(): Promise<void> {
    await loadMoreCards(board.id, list.id);
    setRoom(shown.length + CARDS_A_PAGE);
  }

  return (
    <section
      class="list"
      aria-label={list.title}
      data-list={list.id}
      data-stage={list.stage}
      data-drop={drop !== undefined}
    >
      <div class="list-heading row">
        <h2 class="one-line">{list.title}</h2>
        {known.length > 0 && <span class="soft">{countIn(list.id)}</span>}
      </div>
      <div class="list-cards">
        <ul data-drop-last={drop !== undefined && !drop.beforeCardId}>
          {shown.map((card) => (
            <CardTile
              key={card.id}
              board={board}
              card={card}
              stage={list.stage}
              dropAbove={drop?.beforeCardId === card.id}
            />
          ))}
        </ul>
        {hasMore && <MoreCards key={`${room} ${nextPage}`} onNear={showMore} />}
        {known.length === 0 && list.stage && <p class="list-hint soft">{HINTS[list.stage]}</p>}
      </div>
      <CardComposer list={list} landsUnseen={hasMore || known.length === room} />
    </section>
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
