import "./Picker.css";
import type { ComponentChildren, VNode } from "preact";
import type { ButtonProps } from "../design/Button";
import { type Opened, PopupButton, usePopup } from "../design/Menu";
import { attempt } from "../design/notices";

interface PickerProps extends Omit<ButtonProps, "onPress"> {
  title: string;
  content: (close: () => void) => ComponentChildren;
}

/** A button that opens a small form beside itself. */
export function Picker({ title, content, ...button }: PickerProps): VNode {
  const sheet = (opened: Opened): VNode => <Sheet {...opened} title={title} content={content} />;
  return <PopupButton {...button} aria-haspopup="dialog" popup={sheet} />;
}

function Sheet(props: Pick<PickerProps, "title" | "content"> & Opened): VNode {
  const { title, content, trigger, onClose } = props;
  const sheet = usePopup(trigger, onClose);

  function close(): void {
    trigger.focus();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.preventDefault();
    close();
  }

  function closeIfLeft({ relatedTarget: next }: FocusEvent): void {
    if (next instanceof Node && next !== trigger && !sheet.current?.contains(next)) onClose();
  }

  return (
    <div
      ref={sheet}
      class="menu picker"
      role="dialog"
      popover="manual"
      tabIndex={-1}
      aria-label={title}
      onKeyDown={onKeyDown}
      onFocusOut={closeIfLeft}
    >
      <div class="stack">
        <h3 class="soft">{title}</h3>
        {content(close)}
      </div>
    </div>
  );
}

/** Enter in any of its fields submits it, and a failure is shown. */
export function PickerForm({ onSubmit, children }: { onSubmit: () => unknown; children: ComponentChildren }): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    void attempt(onSubmit);
  }
  return (
    <form class="stack" onSubmit={submit}>
      {children}
    </form>
  );
}

export function SubmitButton({ children }: { children: ComponentChildren }): VNode {
  return (
    <button type="submit" class="button" data-look="primary">
      {children}
    </button>
  );
}

interface TickProps {
  checked: boolean;
  /** The name of a box that has nothing beside it. */
  label?: string;
  onChange: (checked: boolean) => unknown;
  children?: ComponentChildren;
}

export function Tick({ checked, label, onChange, children }: TickProps): VNode {
  return (
    <label class="tick row" title={label}>
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        onChange={({ currentTarget }) => attempt(() => onChange(currentTarget.checked))}
      />
      {children}
    </label>
  );
}

export function withChoice(ids: string[], id: string, chosen: boolean): string[] {
  const others = ids.filter((other) => other !== id);
  return chosen ? [...others, id] : others;
}
