import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Board } from "../api/types";
import { Button } from "../design/Button";
import { announce } from "../design/notices";
import { TextField } from "../design/TextField";
import { draftOf, sendDraft } from "../state/drafts";
import { createList } from "../state/lists";

export function AddList({ board }: { board: Board }): VNode {
  const draft = draftOf(`list.${board.id}`);
  const [open, setOpen] = useState(false);
  const place = useRef<HTMLDivElement>(null);
  const composing = open || draft.value !== "";

  function reveal(): void {
    setOpen(true);
    requestAnimationFrame(() => place.current?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }

  async function add(title: string): Promise<void> {
    reveal();
    await createList(board, title);
    announce(`Added the list ${title}.`);
    requestAnimationFrame(() => place.current?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }

  function close(): void {
    draft.value = "";
    setOpen(false);
    requestAnimationFrame(() => place.current?.querySelector("button")?.focus());
  }

  return (
    <div ref={place} class="add-list">
      {composing ? (
        <div class="composer">
          <TextField
            look="bare"
            label="New list"
            placeholder="Name the list"
            focus={open}
            value={draft.value}
            onInput={(text) => (draft.value = text)}
            onSubmit={() => sendDraft(draft, add)}
            onEscape={close}
          />
          <div class="row">
            <Button look="primary" small disabled={!draft.value.trim()} onPress={() => sendDraft(draft, add)}>
              Add list
            </Button>
            <Button look="quiet" small onPress={close}>
              Cancel
            </Button>
          </div>
        </div>
      ) : (
        <Button look="quiet" icon={Plus} label="Add a list" onPress={reveal} />
      )}
    </div>
  );
}
