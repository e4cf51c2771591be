import type { VNode } from "preact";
import type { Board, Card } from "../api/types";
import { MenuGroup, MenuItem } from "../design/Menu";
import { moveAndFollow } from "./drag/dragging";

/** The items of a card's "Move to" menu. */
export function MoveChoices({ board, card }: { board: Board; card: Card }): VNode {
  return (
    <MenuGroup title="Move to">
      {board.lists.map(({ id, title }) => (
        <MenuItem
          key={id}
          text={title}
          checked={id === card.listId}
          onPress={() => id === card.listId || moveAndFollow(card.id, { listId: id })}
        />
      ))}
    </MenuGroup>
  );
}
