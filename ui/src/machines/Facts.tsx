import type { VNode } from "preact";

/** Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, string | null | undefined> }): VNode {
  return (
    <dl class="machine-facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt class="soft">{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
