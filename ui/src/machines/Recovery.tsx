import type { VNode } from "preact";
import { CopyCode } from "../markdown/CopyCode";

/** How to bring back a machine that a browser cannot reach. */
export function Recovery({ name, command }: { name: string; command?: string | null }): VNode {
  if (!command) return <p>Check that {name} is on and awake, and open Nudge there.</p>;
  return (
    <div class="stack">
      <p>To start it again, run this in a terminal on {name}:</p>
      <div class="row">
        <code class="exact grow">{command}</code>
        {isSecureContext && <CopyCode code={() => command} />}
      </div>
    </div>
  );
}
