import "./ListColumn.css";
import type { VNode } from "preact";
import type { Board, List } from "../api/types";
import { IntakeTiles } from "../jobs/intake/IntakeTiles";
import { CardComposer } from "./CardComposer";
import { dragging, dropPlace } from "./drag/dragging";
import { listDropIndex } from "./drag/dragList";
import { ListCards } from "./ListCards";
import { ListHeading } from "./ListHeading";

export function ListColumn({ board, list }: { board: Board; list: List }): VNode {
  const index = board.lists.findIndex(({ id }) => id === list.id);
  const lifted = board.lists.findIndex(({ id }) => id === dragging.value);
  const landing = listDropIndex.value === index && index !== lifted;
  return (
    <section
      class="list"
      aria-label={list.title}
      data-list={list.id}
      data-stage={list.stage}
      data-lifted={index === lifted}
      data-drop={dropPlace.value?.listId === list.id}
      data-drop-side={landing ? (index < lifted ? "left" : "right") : undefined}
    >
      <ListHeading board={board} list={list} />
      <ListCards board={board} list={list} />
      <IntakeTiles board={board} listId={list.id} />
      <CardComposer board={board} list={list} />
    </section>
  );
}
