import type { VNode } from "preact";
import type { FileConflict } from "../../api/types";
import { Button } from "../../design/Button";

type Decision = "keep" | "replace";
export type Decisions = ReadonlyMap<string, Decision>;

export function decisionOn({ path, canReplace }: FileConflict, decisions: Decisions): Decision | undefined {
  return canReplace ? decisions.get(path) : "keep";
}

interface ConflictsProps {
  conflicts: FileConflict[];
  /** The words for overwriting. */
  replace: string;
  decisions: Decisions;
  onDecide: (decisions: Decisions) => void;
}

export function Conflicts({ conflicts, replace, decisions, onDecide }: ConflictsProps): VNode | null {
  if (conflicts.length === 0) return null;
  const choices: [Decision, string][] = [
    ["keep", "Leave it as it is now"],
    ["replace", replace],
  ];
  const decideAll = (decision: Decision): void => onDecide(new Map(conflicts.map(({ path }) => [path, decision])));
  return (
    <section class="stack" aria-label="Your choice">
      <h3 class="soft">Your choice</h3>
      {conflicts.length > 2 && (
        <div class="row wrap">
          <Button small onPress={() => decideAll("keep")}>
            Leave all
          </Button>
          <Button small onPress={() => decideAll("replace")}>
            Replace all
          </Button>
        </div>
      )}
      {conflicts.map(({ path, reason, canReplace }) => (
        <div key={path} class="conflict" role="radiogroup" aria-label={path}>
          <strong>{path}</strong>
          <p>
            {reason} {!canReplace && "It stays as it is now."}
          </p>
          {canReplace &&
            choices.map(([decision, text]) => (
              <label key={decision} class="tick row">
                <input
                  type="radio"
                  name={`conflict ${path}`}
                  checked={decisions.get(path) === decision}
                  onChange={() => onDecide(new Map(decisions).set(path, decision))}
                />
                {text}
              </label>
            ))}
        </div>
      ))}
      <p class="soft">Nudge saves a file before it replaces it.</p>
    </section>
  );
}
