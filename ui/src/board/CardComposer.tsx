import { signal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { GiveToAgent } from "../agents/GiveToAgent";
import type { List } from "../api/types";
import { Button } from "../design/Button";
import { announce, showToast } from "../design/notices";
import { TextField } from "../design/TextField";
import { createCard } from "../state/cards";
import { draftOf, sendDraft } from "../state/drafts";
import { isFiltered } from "../state/filters";
import { nextPageOf } from "../state/pages";
import { columnOf } from "./drag/dragging";

/** The composer in use. `times` counts requests, so that asking again brings the focus back to it. */
const opened = signal<{ listId: string; times: number } | null>(null);

export function openComposer(listId: string): void {
  opened.value = { listId, times: (opened.value?.times ?? 0) + 1 };
}

export function CardComposer({ boardId, list }: { boardId: string; list: List }): VNode {
  const draft = draftOf(`card.${list.id}`);
  const focus = opened.value?.listId === list.id && opened.value.times;
  const foot = useRef<HTMLDivElement>(null);
  const empty = !draft.value.trim();

  async function create(): Promise<string | undefined> {
    openComposer(list.id);
    return (await sendDraft(draft, (title) => createCard(list.id, title)))?.id;
  }

  async function add(): Promise<void> {
    const cardId = await create();
    if (!cardId) return;
    const text = `Added at the bottom of ${list.title}.`;
    if (isFiltered(boardId)) return showToast({ id: list.id, tone: "good", text: `${text} The filter may hide it.` });
    if (nextPageOf(list.id)) return showToast({ id: list.id, tone: "good", text });
    announce(text);
    requestAnimationFrame(() => columnOf(list.id)?.querySelector("ul")?.scrollIntoView({ block: "end" }));
  }

  async function createForAgent(): Promise<string | undefined> {
    const cardId = await create();
    if (!draft.value) close();
    return cardId;
  }

  function close(): void {
    draft.value = "";
    opened.value = null;
    requestAnimationFrame(() => foot.current?.querySelector("button")?.focus());
  }

  return (
    <div ref={foot} class="list-foot">
      {focus || draft.value ? (
        <div class="composer">
          <TextField
            look="bare"
            label="New card"
            placeholder="What needs doing?"
            rows={2}
            focus={focus}
            value={draft.value}
            onInput={(text) => (draft.value = text)}
            onSubmit={add}
            onEscape={close}
          />
          <div class="row wrap">
            <GiveToAgent look="primary" small disabled={empty} prepare={createForAgent} />
            <Button look="quiet" small onPress={close}>
              Cancel
            </Button>
            <Button small disabled={empty} onPress={add}>
              Add card
            </Button>
          </div>
        </div>
      ) : (
        <Button look="quiet" icon={Plus} onPress={() => openComposer(list.id)}>
          Add a card
        </Button>
      )}
    </div>
  );
}
