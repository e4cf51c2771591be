import type { ComponentChildren, VNode } from "preact";
import type { Board } from "../api/types";
import { useLoad } from "../api/useLoad";
import { useChangeCount } from "../api/usePages";
import { LoadFailure } from "../design/Status";
import { filterOf, isFiltered } from "../state/filters";
import { loadCards } from "../state/pages";
import { AddList } from "./AddList";
import { dragging } from "./drag/dragging";
import { KEYBOARD_HELP } from "./drag/keyboard";
import { ListColumn } from "./ListColumn";
import { ListShortcuts } from "./ListShortcuts";
import { NextStep } from "./NextStep";

export function Lists({ board, children }: { board: Board; children: ComponentChildren }): VNode {
  // Only the server knows whether a changed card passes the filter.
  const changes = useChangeCount("card", ({ card }) => card.boardId === board.id && isFiltered(board.id));
  const listIds = board.lists.map(({ id }) => id).sort();
  const loading = useLoad(() => loadCards(board).then(() => true), [`${listIds}`, filterOf(board.id).value, changes]);
  return (
    <main class="board">
      {children}
      <div class="board-advice">
        <LoadFailure {...loading} />
        {loading.value && <NextStep board={board} />}
      </div>
      <ListShortcuts board={board} />
      <div
        class="lists"
        data-dragging={dragging.value !== null}
        // Safari lets a touch stop scrolling only if the listener was there before the touch began.
        onTouchMove={(event) => dragging.value && event.preventDefault()}
      >
        {board.lists.map((list) => (
          <ListColumn key={list.id} board={board} list={list} />
        ))}
        <AddList board={board} />
      </div>
      <p id={KEYBOARD_HELP.id} hidden>
        {KEYBOARD_HELP.text}
      </p>
    </main>
  );
}
