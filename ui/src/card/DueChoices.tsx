import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../design/Button";
import { dayFromToday } from "../design/days";
import type { FieldsProps } from "./fields";
import { PickerForm, SubmitButton } from "./Picker";

const SOON = { Today: 0, Tomorrow: 1, "In a week": 7 };

export function DueChoices({ card, onChange, close }: FieldsProps & { close: () => void }): VNode {
  // The field's own text, YYYY-MM-DD. As a Date it would pass through a time zone.
  const [day, setDay] = useState(card.dueDate ?? "");

  function choose(dueDate: string | null): unknown {
    close();
    return onChange({ dueDate });
  }

  return (
    <PickerForm onSubmit={() => choose(day)}>
      <div class="row">
        <input
          class="picker-input"
          type="date"
          required
          min="1900-01-01"
          max="9999-12-31"
          aria-label="Day"
          defaultValue={card.dueDate ?? ""}
          onInput={(event) => setDay(event.currentTarget.value)}
        />
        <SubmitButton>Set</SubmitButton>
      </div>
      <div class="row wrap">
        {Object.entries(SOON).map(([text, days]) => (
          <Button key={text} look="tinted" small onPress={() => choose(dayFromToday(days))}>
            {text}
          </Button>
        ))}
      </div>
      {card.dueDate && <Button onPress={() => choose(null)}>Remove due date</Button>}
    </PickerForm>
  );
}
