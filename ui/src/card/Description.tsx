import { Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tally } from "../api/types";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { Callout } from "../design/Status";
import { Editor } from "../editor/Editor";
import { Markdown } from "../markdown/Markdown";
import { Progress } from "./Progress";
import type { DescriptionState, Version } from "./useDescription";

export function Description({ state, checklist }: { state: DescriptionState; checklist: Tally }): VNode {
  const { saved, shown, draft, conflict } = state;
  const [asked, setAsked] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const mine = draft.value;

  function edit(version: Version): void {
    draft.value = version;
    conflict.value = false;
    setAsked(true);
  }

  function discard(): void {
    draft.value = null;
    conflict.value = false;
    requestAnimationFrame(() => editButton.current?.focus());
  }

  async function save(): Promise<void> {
    if ((await state.save()) && !draft.value) discard();
  }

  function keepMine(text: string): Promise<void> {
    draft.value = { ...saved, text };
    return save();
  }

  return (
    <section class="stack" aria-label="Description">
      <div class="card-section-heading row">
        <h2 class="grow">Description</h2>
        {!mine && (
          <>
            <Progress label="Checklist done" tally={checklist} />
            <Button
              look="quiet"
              small
              icon={Pencil}
              buttonRef={editButton}
              onPress={() => edit({ ...saved, text: shown })}
            >
              {shown ? "Edit" : "Add details"}
            </Button>
          </>
        )}
      </div>
      {!mine && shown && <Markdown text={shown} onTick={(text) => attempt(() => state.tick(text))} />}
      {!mine && !shown && <p class="soft">None yet. The title is often enough.</p>}
      {mine && conflict.value && (
        <Conflict
          mine={mine.text}
          theirs={saved.text}
          keepMine={() => keepMine(mine.text)}
          keepTheirs={discard}
          keepBoth={() => edit({ ...saved, text: `${saved.text}\n\n${mine.text}`.trim() })}
        />
      )}
      {mine && !conflict.value && (
        <Editor
          label="Description"
          placeholder="What should the agent know? Name the files, and say what a good result looks like."
          focus={asked}
          value={mine.text}
          onInput={(text) => (draft.value = draft.value && { ...draft.value, text })}
          onSubmit={save}
        >
          <Button look="primary" small onPress={save}>
            Save
          </Button>
          <Button look="quiet" small onPress={discard}>
            Cancel
          </Button>
        </Editor>
      )}
    </section>
  );
}

interface ConflictProps {
  mine: string;
  theirs: string;
  keepMine: () => unknown;
  keepTheirs: () => unknown;
  keepBoth: () => unknown;
}

function Conflict({ mine, theirs, keepMine, keepTheirs, keepBoth }: ConflictProps): VNode {
  const safestChoice = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => safestChoice.current?.focus(), []);
  return (
    <>
      <div role="alert">
        <Callout
          tone="warn"
          text="Someone else changed the description while you were writing, so yours is not saved yet. Keep both puts the two in the editor for you to tidy up."
        >
          <Button look="primary" small buttonRef={safestChoice} onPress={keepBoth}>
            Keep both
          </Button>
          <Button small onPress={keepMine}>
            Keep only mine
          </Button>
          <Button small onPress={keepTheirs}>
            Keep only theirs
          </Button>
        </Callout>
      </div>
      <div class="versions">
        {Object.entries({ "Their version": theirs, "Your version": mine }).map(([name, text]) => (
          <section key={name} class="stack" aria-label={name}>
            <h3 class="soft">{name}</h3>
            {text ? <Markdown text={text} /> : <p class="soft">Empty</p>}
          </section>
        ))}
      </div>
    </>
  );
}
