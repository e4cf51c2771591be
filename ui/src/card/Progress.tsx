import type { VNode } from "preact";
import type { Tally } from "../api/types";

export function Progress({ label, tally: { done, total } }: { label: string; tally: Tally }): VNode | null {
  if (total === 0) return null;
  return (
    <span class="card-progress row soft">
      <progress aria-label={label} max={total} value={done} data-tone={done === total ? "good" : "accent"} />
      {done} of {total}
    </span>
  );
}
