import { Ellipsis } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Board, List } from "../api/types";
import { Menu, MenuItem } from "../design/Menu";
import { announce } from "../design/notices";
import { TextField } from "../design/TextField";
import { moveList, removeList, renameList } from "../state/lists";
import { countIn } from "../state/pages";
import { columnOf } from "./drag/dragging";
import { dragList } from "./drag/dragList";

export function ListHeading({ board, list }: { board: Board; list: List }): VNode {
  const [renaming, setRenaming] = useState(false);
  const index = board.lists.findIndex(({ id }) => id === list.id);
  const count = countIn(list.id);

  function move(to: number): Promise<void> {
    announce(`${list.title} is list ${to + 1} of ${board.lists.length}.`);
    focusMenuOf(list);
    return moveList(board, list, to);
  }

  async function remove(): Promise<void> {
    await removeList(board, list);
    announce(`Removed the list ${list.title}.`);
    const neighbour = board.lists[index + 1] ?? board.lists[index - 1];
    if (neighbour) focusMenuOf(neighbour);
  }

  const actions = (): VNode => (
    <>
      <MenuItem text="Rename" onPress={() => setRenaming(true)} />
      {index > 0 && <MenuItem text="Move left" onPress={() => move(index - 1)} />}
      {index < board.lists.length - 1 && <MenuItem text="Move right" onPress={() => move(index + 1)} />}
      <MenuItem text="Remove list" hint={count === "0" ? undefined : "when empty"} onPress={remove} />
    </>
  );
  return (
    <div class="list-heading row" onPointerDown={(event) => dragList(event, event.currentTarget, board, list)}>
      {renaming ? (
        <NameField board={board} list={list} onDone={() => setRenaming(false)} />
      ) : (
        <>
          <h2 class="one-line" dir="auto" onDblClick={() => setRenaming(true)}>
            {list.title}
          </h2>
          <span class="list-count soft">{count !== "0" && count}</span>
        </>
      )}
      <Menu look="quiet" small icon={Ellipsis} label="List actions" items={actions} />
    </div>
  );
}

function NameField({ board, list, onDone }: { board: Board; list: List; onDone: () => void }): VNode {
  const [typed, setTyped] = useState(list.title);
  // Removing the field blurs it, which must not save a second time.
  const over = useRef(false);

  async function finish(title: string): Promise<void> {
    if (over.current) return;
    over.current = true;
    onDone();
    if (title && title !== list.title) await renameList(board, list.id, title);
  }

  function finishByKey(title: string): Promise<void> {
    focusMenuOf(list);
    return finish(title);
  }

  return (
    <TextField
      focus
      label="List name"
      value={typed}
      onInput={setTyped}
      onSubmit={() => finishByKey(typed.trim())}
      onEscape={() => finishByKey(list.title)}
      onBlur={() => finish(typed.trim())}
    />
  );
}

/** After the next drawing, since an element that is moved loses the focus. */
function focusMenuOf(list: List): void {
  requestAnimationFrame(() => columnOf(list.id)?.querySelector("button")?.focus());
}
