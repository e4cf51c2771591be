import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { AgentButton, choiceFor, GiveToAgent } from "../agents/GiveToAgent";
import type { Board, List } from "../api/types";
import { ensureFolderOf } from "../boardSettings/boardFolder";
import { NO_FIELDS } from "../card/fields";
import { Properties } from "../card/Properties";
import { useMentions } from "../card/useMentions";
import { Button } from "../design/Button";
import { announce, showToast } from "../design/notices";
import { TextField } from "../design/TextField";
import { fieldsDraftOf, requestCard, requestIn } from "../jobs/intake/intakes";
import { createCard } from "../state/cards";
import { draftOf, sendDraft } from "../state/drafts";
import { isFiltered } from "../state/filters";
import { nextPageOf } from "../state/pages";
import { columnOf } from "./drag/dragging";
import { openComposer, openedComposer } from "./openComposer";

export function CardComposer({ board, list }: { board: Board; list: List }): VNode {
  const draft = draftOf(`card.${list.id}`);
  const focus = openedComposer.value?.listId === list.id && openedComposer.value.times;
  const foot = useRef<HTMLDivElement>(null);
  const mentions = useMentions(foot, draft, []);
  const fields = fieldsDraftOf(list.id);
  const request = requestIn(draft.value);
  const forAgent = request !== undefined;
  const empty = !(request ?? draft.value.trim());

  async function create(): Promise<string | undefined> {
    openComposer(list.id);
    return (await sendDraft(draft, (title) => createCard(list.id, title)))?.id;
  }

  async function add(): Promise<void> {
    const cardId = await create();
    if (!cardId) return;
    const text = `Added at the bottom of ${list.title}.`;
    if (isFiltered(board.id)) return showToast({ id: list.id, tone: "good", text: `${text} The filter may hide it.` });
    if (nextPageOf(list.id)) return showToast({ id: list.id, tone: "good", text });
    announce(text);
    requestAnimationFrame(() => columnOf(list.id)?.querySelector("ul")?.scrollIntoView({ block: "end" }));
  }

  async function createForAgent(): Promise<string | undefined> {
    const cardId = await create();
    if (!draft.value) close();
    return cardId;
  }

  async function haveWritten(): Promise<void> {
    if (!request || !(await ensureFolderOf(board.id))) return;
    openComposer(list.id);
    await sendDraft(draft, () => requestCard(list.id, request, choiceFor(board)));
    announce("An agent is writing the card.");
    if (!draft.value) close();
  }

  function close(): void {
    draft.value = "";
    fields.value = NO_FIELDS;
    openedComposer.value = null;
    requestAnimationFrame(() => foot.current?.querySelector("button")?.focus());
  }

  return (
    <div ref={foot} class="list-foot" onKeyDownCapture={mentions.steer}>
      {focus || draft.value ? (
        <div class="composer">
          <TextField
            look="bare"
            label="New card"
            placeholder="What needs doing? Or have @agent write it."
            rows={2}
            focus={focus}
            {...mentions.field}
            onSubmit={forAgent ? haveWritten : add}
            onEscape={close}
          />
          {mentions.list}
          {forAgent && (
            <Properties
              board={board}
              card={fields.value}
              onChange={(changed) => (fields.value = { ...fields.value, ...changed })}
            />
          )}
          <div class="row wrap">
            {forAgent ? (
              <AgentButton board={board} look="primary" small disabled={empty} onPress={haveWritten}>
                Write the card
              </AgentButton>
            ) : (
              <GiveToAgent board={board} look="primary" small disabled={empty} prepare={createForAgent} />
            )}
            <Button look="quiet" small onPress={close}>
              Cancel
            </Button>
            {!forAgent && (
              <Button small disabled={empty} onPress={add}>
                Add card
              </Button>
            )}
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
