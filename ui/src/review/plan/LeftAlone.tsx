import type { VNode } from "preact";
import type { ChangedFile } from "../../api/types";
import { Tick, withChoice } from "../../card/Picker";

interface LeftAloneProps {
  /** With those that are ticked, which must not vanish from the list. */
  paths: string[];
  files: ChangedFile[];
  ticked: string[];
  onTick: (ticked: string[]) => void;
}

export function LeftAlone({ paths, files, ticked, onTick }: LeftAloneProps): VNode | null {
  if (paths.length === 0) return null;
  const tooLarge = new Set(files.filter(({ canUndo }) => !canUndo).map(({ path }) => path));
  return (
    <section class="stack" aria-label="Left alone">
      <h3 class="soft">Left alone</h3>
      {paths.some((path) => !tooLarge.has(path)) && (
        <p>These changed while the job ran, and may be your own work. Tick those that are the agent’s.</p>
      )}
      <ul>
        {[...new Set(paths)].sort().map((path) => (
          <li key={path}>
            {tooLarge.has(path) ? (
              <>
                {path} <span class="soft">was too large to keep a copy of.</span>
              </>
            ) : (
              <Tick checked={ticked.includes(path)} onChange={(chosen) => onTick(withChoice(ticked, path, chosen))}>
                {path}
              </Tick>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
