import { Pencil, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { Board, Label } from "../api/types";
import { Button } from "../design/Button";
import { COLORS, LabelChip } from "../design/Chips";
import { rememberBoard } from "../state/boards";
import type { FieldsProps } from "./fields";
import { PickerForm, SubmitButton, Tick, withChoice } from "./Picker";

/** A label that is being made has no id yet. */
type LabelDraft = Omit<Label, "id"> & { id?: string };

export function LabelChoices({ board, card, onChange }: FieldsProps & { board: Board }): VNode {
  const [editing, setEditing] = useState<LabelDraft>();
  const view = useRef<HTMLDivElement>(null);
  const current = card.labelIds.filter((id) => board.labels.some((label) => label.id === id));
  const choose = (id: string, chosen: boolean): unknown => onChange({ labelIds: withChoice(current, id, chosen) });
  useLayoutEffect(() => view.current?.querySelector<HTMLElement>("input, button")?.focus(), [editing]);

  function show(next?: LabelDraft): void {
    // The pressed button is about to go, and the focus must stay in the picker.
    view.current?.closest<HTMLElement>("[popover]")?.focus();
    setEditing(next);
  }

  async function save({ id, title, color }: LabelDraft): Promise<void> {
    if (id) rememberBoard((await call("update_label", { labelId: id, title, color })).board);
    else await choose((await call("create_label", { boardId: board.id, title, color })).label.id, true);
    show();
  }

  const unused = COLORS.findLast((color) => board.labels.every((label) => label.color !== color));
  return (
    <div ref={view} class="stack">
      {editing ? (
        <LabelForm start={editing} onSave={save} onDone={() => show()} />
      ) : (
        <>
          {board.labels.length === 0 && <p class="soft">This board has no labels yet.</p>}
          <ul>
            {board.labels.map((label) => (
              <li key={label.id} class="label-choice row">
                <Tick checked={current.includes(label.id)} onChange={(chosen) => choose(label.id, chosen)}>
                  <LabelChip label={label} />
                </Tick>
                <Button look="quiet" icon={Pencil} label={`Edit ${label.title}`} onPress={() => show(label)} />
              </li>
            ))}
          </ul>
          <Button icon={Plus} onPress={() => show({ title: "", color: unused ?? "gray" })}>
            New label
          </Button>
        </>
      )}
    </div>
  );
}

interface LabelFormProps {
  start: LabelDraft;
  onSave: (label: LabelDraft) => Promise<void>;
  onDone: () => void;
}

function LabelForm({ start, onSave, onDone }: LabelFormProps): VNode {
  const [label, setLabel] = useState(start);
  const [deleting, setDeleting] = useState(false);

  async function remove(labelId: string): Promise<void> {
    if (!deleting) return setDeleting(true);
    rememberBoard((await call("delete_label", { labelId })).board);
    onDone();
  }

  const { id } = start;
  return (
    <PickerForm onSubmit={() => onSave(label)}>
      <input
        class="picker-input"
        required
        aria-label="Label name"
        placeholder="Label name"
        value={label.title}
        onInput={(event) => setLabel({ ...label, title: event.currentTarget.value })}
      />
      <fieldset class="swatches" aria-label="Colour">
        {COLORS.map((color) => (
          <input
            key={color}
            type="radio"
            name="color"
            data-color={color}
            aria-label={color}
            title={color}
            checked={color === label.color}
            onChange={() => setLabel({ ...label, color })}
          />
        ))}
      </fieldset>
      {deleting && <p role="alert">“{start.title}” goes from every card on this board. This cannot be undone.</p>}
      <div class="row">
        {!deleting && <SubmitButton>{id ? "Save" : "Create"}</SubmitButton>}
        <Button look="quiet" onPress={onDone}>
          Back
        </Button>
        <span class="grow" />
        {id && (
          <Button look={deleting ? "plain" : "quiet"} onPress={() => remove(id)}>
            {deleting ? "Delete from all cards" : "Delete"}
          </Button>
        )}
      </div>
    </PickerForm>
  );
}
