import { computed } from "@preact/signals";
import { type AgentChoice, resolveChoice } from "../agents/choice";
import type { AgentStatus } from "../api/types";
import { isShared } from "../phone/sharing";
import { computer, installedAgents } from "../state/computer";
import { stored } from "../state/stored";

/** What a chat keeps for life. */
export interface ChatSettings extends AgentChoice {
  effort?: string;
  workspace?: string;
}

/** `jobsFolder` is the computer's folder at the time. Once that changes, new chats follow it again. */
const chosen = stored<ChatSettings & { jobsFolder?: string }>("chatAgent", {});

export function rememberSettings(settings: ChatSettings): void {
  chosen.value = { ...settings, jobsFolder: computer.value.workspace?.path };
}

/** An agent that is not ready is tried all the same, and says what it needs. */
export const newChatSettings = computed<ChatSettings>(() => {
  const choice = { ...chosen.value, agent: chosen.value.agent ?? computer.value.preferredAgent ?? undefined };
  const { agent = installedAgents.value[0], model } = resolveChoice(choice);
  const effort = agent?.id === choice.agent ? offeredEffort(agent, choice.effort) : undefined;
  return { agent: agent?.id, model, effort, workspace: newChatFolder() };
});

function offeredEffort(agent?: AgentStatus, effort?: string): string | undefined {
  return agent?.readiness !== "ready" || agent.efforts.some(({ id }) => id === effort) ? effort : undefined;
}

function newChatFolder(): string | undefined {
  const { isOwner, sharedFolders, workspace } = computer.value;
  const own = chosen.value.jobsFolder === workspace?.path ? chosen.value.workspace : undefined;
  const fallback = isOwner ? undefined : sharedFolders[0]?.path;
  return [own, workspace?.path].find((path) => path && (isOwner || isShared(path))) ?? fallback;
}
