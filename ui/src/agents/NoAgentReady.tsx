import { Bot } from "lucide-preact";
import type { VNode } from "preact";
import { WindowLink } from "../app/WindowLink";
import { EmptyState } from "../design/EmptyState";
import { installedAgents } from "../state/computer";
import { AgentFix } from "./AgentFix";
import { adviceLine } from "./readiness";
import { SuggestedInstall } from "./SuggestedInstall";

/** An agent that has not been checked yet may still turn out to be ready. */
export function isNoAgentReady(): boolean {
  return !installedAgents.value.some(({ readiness }) => readiness === "ready" || readiness === "unknown");
}

export function NoAgentReady({ strip }: { strip?: boolean }): VNode {
  const agents = installedAgents.value;
  const fixable = agents.find(({ readiness }) => readiness === "signedOut" || readiness === "needsTrust");
  const agent = fixable ?? agents[0];
  const text = agent
    ? adviceLine(agent)
    : "Nudge hands work to an agent such as Claude or Codex, and found none on this computer.";
  const look = strip ? "primary" : "plain";
  return (
    <EmptyState strip={strip} icon={Bot} title="No agent is ready yet" text={text}>
      <div class="empty-state-actions row wrap">
        <SuggestedInstall look={look} />
        {fixable && <AgentFix agent={fixable} look={look} />}
        <WindowLink href="/panel" look={agent && !fixable ? look : "quiet"}>
          See all agents
        </WindowLink>
      </div>
    </EmptyState>
  );
}
