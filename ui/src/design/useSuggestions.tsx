import "./Suggestions.css";
import type { ComponentChildren, TextareaHTMLAttributes, VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

export interface Suggestion {
  /** Its name for a screen reader, and its key. */
  label: string;
  content: ComponentChildren;
  pick: () => void;
}

interface Suggesting {
  /** For `onKeyDownCapture` on something around the field. */
  steer: (event: KeyboardEvent) => void;
  /** For the field. */
  attributes: TextareaHTMLAttributes;
  list: VNode | null;
}

/** Ways to finish what is being typed. They are chosen by key or pointer while the field keeps the focus. */
export function useSuggestions(label: string, suggestions: Suggestion[], dismiss: () => void): Suggesting {
  const listId = useId();
  const offered = suggestions.map((suggestion) => suggestion.label).join();
  const [moved, setMoved] = useState({ offered, to: 0 });
  const active = moved.offered === offered ? moved.to : 0;
  const activeId = `${listId}-${active}`;
  const open = suggestions.length > 0;
  useLayoutEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function steer(event: KeyboardEvent): void {
    // Code 229 is how Safari reports a key that belongs to an input method.
    if (!open || event.isComposing || event.keyCode === 229) return;
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[event.key];
    if (step !== undefined) setMoved({ offered, to: (active + step) % suggestions.length });
    else if (["Enter", "Tab"].includes(event.key) && !event.shiftKey) suggestions[active]?.pick();
    else if (/^(Escape|ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) dismiss();
    if (!/^(ArrowDown|ArrowUp|Enter|Tab|Escape)$/.test(event.key) || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const list = (
    <div id={listId} class="suggestions" role="listbox" aria-label={label} tabIndex={0}>
      {suggestions.map(({ label, content, pick }, index) => (
        <button
          key={label}
          id={`${listId}-${index}`}
          type="button"
          class="menu-item row"
          role="option"
          tabIndex={-1}
          aria-label={label}
          aria-selected={index === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={pick}
        >
          {content}
        </button>
      ))}
    </div>
  );
  // Not a combobox: a field of several lines may not have that role.
  const owning = open && { "aria-controls": listId, "aria-activedescendant": activeId };
  return { steer, attributes: { "aria-autocomplete": "list", onClick: dismiss, ...owning }, list: open ? list : null };
}
