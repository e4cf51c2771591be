import type { VNode } from "preact";
import { Disclosure } from "../design/Disclosure";

export function NotCovered({ sentences, open }: { sentences: string[]; open?: boolean }): VNode | null {
  if (sentences.length === 0) return null;
  return (
    <Disclosure summary="What undo does not cover" suggestOpen={open}>
      <ul class="not-covered soft">
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Disclosure>
  );
}
