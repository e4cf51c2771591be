import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { FolderResult } from "../../api/types";
import { Button } from "../../design/Button";
import { formatCount } from "../../design/format";
import { MarkIcon } from "../marks";
import type { FolderOperation } from "../review";
import { markOf } from "./wording";

const SHOWN_AT_FIRST = 8;

export function Steps({ operation, plan }: { operation: FolderOperation; plan: FolderResult }): VNode | null {
  const [all, setAll] = useState(false);
  const shown = all ? plan.steps : plan.steps.slice(0, SHOWN_AT_FIRST);
  const rest = plan.stepCount - shown.length;
  if (plan.stepCount === 0) return plan.conflicts.length > 0 ? null : <p class="soft">No file would change.</p>;
  return (
    <section class="stack" aria-label="What happens">
      <h3 class="soft">What happens</h3>
      <ul class="stack">
        {shown.map(({ path, action }) => {
          const mark = markOf(operation, action);
          return (
            <li key={path} class="row">
              <MarkIcon mark={mark} />
              <div class="grow">
                <p>{path}</p>
                <p class="soft">{mark.text}</p>
              </div>
            </li>
          );
        })}
      </ul>
      {rest > 0 && all && <p class="soft">And {formatCount(rest, "more file")}.</p>}
      {rest > 0 && !all && (
        <Button look="quiet" small onPress={() => setAll(true)}>
          Show {formatCount(rest, "more file")}
        </Button>
      )}
    </section>
  );
}
