import type { VNode } from "preact";
import type { AgentStatus } from "../api/types";
import type { ButtonProps } from "../design/Button";
import { computer, installedAgents } from "../state/computer";
import { AgentFix } from "./AgentFix";
import { InstallStatus } from "./InstallStatus";

/** What to offer someone who has no agent yet. */
export function suggestedAgents(): AgentStatus[] {
  if (installedAgents.value.length > 0 || !computer.value.isOwner) return [];
  return computer.value.agents.filter(({ id }) => id === "claude" || id === "codex");
}

export function SuggestedInstall(style: Pick<ButtonProps, "look" | "small">): VNode {
  const agents = suggestedAgents();
  return (
    <>
      {agents.map((agent) => (
        <InstallStatus key={`status.${agent.id}`} agent={agent} />
      ))}
      {agents.map((agent) => (
        <AgentFix key={agent.id} agent={agent} named {...style} />
      ))}
    </>
  );
}
