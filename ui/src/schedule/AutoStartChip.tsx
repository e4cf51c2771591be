import "./schedule.css";
import { AlarmClock, Hourglass, Repeat, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import type { AutoStart } from "../api/types";
import { formatCount, formatUpcoming } from "../design/format";
import type { BadgeProps } from "../design/Status";

export function AutoStartChip({ autoStart }: { autoStart: AutoStart }): VNode {
  const { text, tone, icon: Icon } = describe(autoStart);
  return (
    <span class="fact auto-start" data-tone={tone} title={autoStart.when ?? undefined}>
      <Icon /> <span class="one-line">{text}</span>
    </span>
  );
}

function describe({ needsConfirming, nextAt, repeats, waitsFor }: AutoStart): Required<BadgeProps> {
  if (needsConfirming) return { tone: "warn", icon: TriangleAlert, text: "Confirm to start" };
  if (nextAt) return { tone: "accent", icon: repeats ? Repeat : AlarmClock, text: `Starts ${formatUpcoming(nextAt)}` };
  return { tone: "accent", icon: Hourglass, text: `Waits for ${formatCount(waitsFor.length, "card")}` };
}
