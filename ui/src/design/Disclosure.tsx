import "./Disclosure.css";
import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface DisclosureProps {
  summary: ComponentChildren;
  /** Decides until the user opens, closes or uses it. */
  suggestOpen?: boolean;
  children: ComponentChildren;
}

/** A folded section, whose content exists only while it is open. */
export function Disclosure({ summary, suggestOpen = false, children }: DisclosureProps): VNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? suggestOpen;
  const keepOpen = (): void => setChosen(true);
  return (
    <div>
      <button type="button" class="disclosure row soft" aria-expanded={open} onClick={() => setChosen(!open)}>
        {summary}
        <ChevronRight class="disclosure-arrow" />
      </button>
      {open && (
        <div class="disclosed stack" onFocusIn={keepOpen} onWheel={keepOpen} onPointerDown={keepOpen}>
          {children}
        </div>
      )}
    </div>
  );
}
