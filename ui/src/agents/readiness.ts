import { Check, Clock, Minus, TriangleAlert } from "lucide-preact";
import type { AgentStatus, Readiness } from "../api/types";
import { firstLine, formatUpcoming } from "../design/format";
import type { BadgeProps } from "../design/Status";

export const READINESS: Record<Readiness, BadgeProps> = {
  unknown: { tone: "neutral", text: "Checking" },
  ready: { tone: "good", text: "Ready", icon: Check },
  notInstalled: { tone: "neutral", text: "Not installed", icon: Minus },
  signedOut: { tone: "warn", text: "Signed out", icon: TriangleAlert },
  outOfUsage: { tone: "warn", text: "Out of usage", icon: Clock },
  needsTrust: { tone: "warn", text: "Not allowed", icon: TriangleAlert },
  broken: { tone: "bad", text: "Not working", icon: TriangleAlert },
};

/** What is wrong, in one line, with any time by the viewer's clock. */
export function adviceLine({ name, advice, resetsAt }: AgentStatus): string {
  return resetsAt ? `${name} can work again ${formatUpcoming(resetsAt)}.` : firstLine(advice ?? "");
}
