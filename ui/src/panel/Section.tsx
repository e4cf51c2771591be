import type { ComponentChildren, VNode } from "preact";

/** A titled box of the panel, with a line between its children. */
export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section aria-label={title}>
      <h2 class="panel-title soft">{title}</h2>
      <div class="panel-box">{children}</div>
    </section>
  );
}
