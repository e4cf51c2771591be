import type { VNode } from "preact";
import type { Board } from "../api/types";
import { Button } from "../design/Button";
import { countIn } from "../state/pages";
import { columnOf } from "./drag/dragging";

/** A phone shows one list at a time. This keeps the others in sight and one press away. */
export function ListShortcuts({ board }: { board: Board }): VNode {
  return (
    <nav class="list-shortcuts" aria-label="Lists">
      {board.lists.map(({ id, title }) => (
        <Button
          key={id}
          look="quiet"
          small
          onPress={() => columnOf(id)?.scrollIntoView({ block: "nearest", inline: "start" })}
        >
          {title} <strong>{countIn(id)}</strong>
        </Button>
      ))}
    </nav>
  );
}
