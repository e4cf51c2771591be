import type { VNode } from "preact";
import { Disclosure } from "./Disclosure";
import { firstLine } from "./format";

/** A message whose first line says what matters; the rest, often an agent's raw output, is folded. */
export function Words({ text, lead = firstLine(text) }: { text: string; lead?: string }): VNode {
  const rest = text.slice(firstLine(text).length).trim();
  return (
    <div>
      {lead && <p>{lead}</p>}
      {rest && (
        <Disclosure summary="Details">
          <p class="plain-text">{rest}</p>
        </Disclosure>
      )}
    </div>
  );
}
