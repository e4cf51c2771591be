import { Bot } from "lucide-preact";
import type { VNode } from "preact";
import { WindowLink } from "../app/WindowLink";
import { EmptyState } from "../design/EmptyState";
import { installedAgents } from "../state/computer";

/** An agent that has not been checked yet may still turn out to be ready. */
export function isNoAgentReady(): boolean {
  return !installedAgents.value.some(({ readiness }) => readiness === "ready" || readiness === "unknown");
}

export function NoAgentReady({ strip }: { strip?: boolean }): VNode {
  const text =
    installedAgents.value[0]?.advice ??
    "Nudge hands work to an agent such as Claude or Codex, and found none on this computer.";
  return (
    <EmptyState strip={strip} icon={Bot} title="No agent is ready yet" text={text}>
      <WindowLink href="/panel" look={strip ? "primary" : "plain"}>
        Set up an agent
      </WindowLink>
    </EmptyState>
  );
}
