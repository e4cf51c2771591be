import type { Signal } from "@preact/signals";
import type { AgentStatus } from "../api/types";
import { installedAgents } from "../state/computer";
import { stored } from "../state/stored";

export interface AgentChoice {
  agent?: string;
  model?: string;
}

/** What the user last picked for a board's jobs. Empty means the board's own default. */
export function pickedOn(boardId: string): Signal<AgentChoice> {
  return stored<AgentChoice>(`jobAgent.${boardId}`, {});
}

/** What a remembered choice means today: its agent may be gone, or its model retired. */
export function resolveChoice(choice: AgentChoice): { agent?: AgentStatus; model?: string } {
  const agents = installedAgents.value;
  const agent = agents.find(({ id }) => id === choice.agent);
  if (!agent) return { agent: agents.find(({ readiness }) => readiness === "ready") };
  const retired = agent.readiness === "ready" && !agent.models.some(({ id }) => id === choice.model);
  return { agent, model: retired ? undefined : choice.model };
}

/** Such as "Claude · Sonnet". */
export function describeAgent(agentId: string | null, agentName: string, modelId?: string | null): string {
  const models = installedAgents.value.find(({ id }) => id === agentId)?.models;
  const model = models?.find(({ id }) => id === modelId)?.name ?? modelId;
  return model ? `${agentName} · ${model}` : agentName;
}
