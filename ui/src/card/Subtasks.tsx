import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { Card } from "../api/types";
import { Button } from "../design/Button";
import { DueBadge } from "../design/Chips";
import { TextField } from "../design/TextField";
import { cardPath } from "../state/boards";
import { rememberCards, setCompleted, subtasksOf } from "../state/cards";
import { draftOf, sendDraft } from "../state/drafts";
import { Tick } from "./Picker";
import { Progress } from "./Progress";

export function Subtasks({ card }: { card: Card }): VNode {
  const subtasks = subtasksOf(card.id);
  const draft = draftOf(`subtask.${card.id}`);
  const [asked, setAsked] = useState(0);
  const addButton = useRef<HTMLButtonElement>(null);
  const done = subtasks.filter(({ completed }) => completed).length;

  async function add(): Promise<void> {
    setAsked(asked + 1);
    const { id: parentCardId, listId } = card;
    const created = await sendDraft(draft, (title) => call("create_card", { title, listId, parentCardId }));
    if (created) rememberCards(created.card);
  }

  function stopAdding(): void {
    draft.value = "";
    setAsked(0);
    addButton.current?.focus();
  }

  return (
    <section class="stack" aria-label="Subtasks">
      <div class="card-section-heading row">
        <h2 class="grow">Subtasks</h2>
        <Progress label="Subtasks done" tally={{ done, total: subtasks.length }} />
        <Button look="quiet" small icon={Plus} buttonRef={addButton} onPress={() => setAsked(asked + 1)}>
          Add subtask
        </Button>
      </div>
      {subtasks.length > 0 && (
        <ul>
          {subtasks.map(({ id, boardId, icon, title, completed, dueDate }) => (
            <li key={id} class="subtask row">
              <Tick label={title} checked={completed} onChange={(ticked) => setCompleted(id, ticked)} />
              <a class="grow" href={cardPath(boardId, id)} dir="auto">
                {icon} {title}
              </a>
              {dueDate && <DueBadge dueDate={dueDate} completed={completed} />}
            </li>
          ))}
        </ul>
      )}
      {(asked > 0 || draft.value) && (
        <div class="composer line-composer">
          <TextField
            look="bare"
            label="New subtask"
            placeholder="A smaller step"
            focus={asked}
            value={draft.value}
            onInput={(text) => (draft.value = text)}
            onSubmit={add}
            onEscape={stopAdding}
          />
          <Button look="tinted" disabled={!draft.value.trim()} onPress={add}>
            Add
          </Button>
        </div>
      )}
    </section>
  );
}
