import { Check, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { isReachable } from "../api/follow";
import { Badge } from "../design/Status";
import { computer } from "../state/computer";
import { Facts } from "./Facts";
import { Recovery } from "./Recovery";

/** The Nudge that this page is paired with. */
export function Connection({ recoveryCommand }: { recoveryCommand?: string | null }): VNode {
  const { name, version, workspace } = computer.value;
  const title = window.nudgeWindow ? "This window" : "This browser";
  return (
    <section class="settings-topic" aria-label={title}>
      <div class="row wrap">
        <h2>{title}</h2>
        {isReachable.value ? (
          <Badge tone="good" text="Connected" icon={Check} />
        ) : (
          <Badge tone="warn" text="Paired, not reachable" icon={TriangleAlert} />
        )}
      </div>
      <Facts facts={{ "Paired with": name, Version: version, Folder: workspace?.path }} />
      {!isReachable.value && <Recovery name={name} command={recoveryCommand} />}
    </section>
  );
}
