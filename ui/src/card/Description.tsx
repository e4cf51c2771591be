import type { Signal } from "@preact/signals";
import { Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../design/Button";
import { TextField } from "../design/TextField";
import { Markdown } from "../markdown/Markdown";
import { updateCard } from "../state/cards";
import { stored } from "../state/stored";

/** Null while the description is not being edited. */
function descriptionDraft(cardId: string): Signal<string | null> {
  return stored<string | null>(`draft.description.${cardId}`, null);
}

export async function saveDescription(cardId: string): Promise<void> {
  const draft = descriptionDraft(cardId);
  const description = draft.value;
  if (description === null) return;
  await updateCard(cardId, { description });
  if (draft.value === description) draft.value = null;
}

export function Description({ cardId, text }: { cardId: string; text: string }): VNode {
  const draft = descriptionDraft(cardId);
  const [asked, setAsked] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const refocus = (): number => requestAnimationFrame(() => editButton.current?.focus());

  function edit(): void {
    draft.value = text;
    setAsked(true);
  }

  function cancel(): void {
    draft.value = null;
    refocus();
  }

  const save = (): Promise<unknown> => saveDescription(cardId).then(refocus);

  return (
    <section class="stack" aria-label="Description">
      <div class="card-section-heading row">
        <h2 class="grow">Description</h2>
        {draft.value === null && (
          <Button look="quiet" small icon={Pencil} buttonRef={editButton} onPress={edit}>
            {text ? "Edit" : "Add details"}
          </Button>
        )}
      </div>
      {draft.value === null ? (
        text ? (
          <Markdown text={text} />
        ) : (
          <p class="soft">None yet. The title is often enough.</p>
        )
      ) : (
        <>
          <TextField
            paragraphs
            label="Description"
            placeholder="What should the agent know? Name the files, and say what a good result looks like."
            rows={4}
            focus={asked}
            value={draft.value}
            onInput={(typed) => (draft.value = typed)}
            onSubmit={save}
          />
          <div class="row">
            <Button look="primary" small onPress={save}>
              Save
            </Button>
            <Button look="quiet" small onPress={cancel}>
              Cancel
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
