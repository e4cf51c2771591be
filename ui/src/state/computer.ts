import { computed, signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { AgentStatus, Computer } from "../api/types";

/**
 * It has no revision, so only the first load and live changes set it:
 * the answer to an operation could be older than a change that has arrived already.
 */
export const computer = signal<Computer>({
  version: "",
  name: "",
  isOwner: true,
  agents: [],
  preferredAgent: null,
  sharedFolders: [],
  workspace: null,
  boardFolders: [],
  machineId: null,
  fallbackAgent: null,
  resumeAfterLimit: true,
  paused: false,
  desktop: false,
  confined: true,
  approvals: [],
});

export const installedAgents = computed<AgentStatus[]>(() =>
  computer.value.agents.filter((agent) => agent.readiness !== "notInstalled"),
);

export function findAgent(id: string | null): AgentStatus | undefined {
  return computer.value.agents.find((agent) => agent.id === id);
}

export async function loadComputer(): Promise<void> {
  computer.value = (await call("get_computer", {})).computer;
}

export async function setPaused(paused: boolean): Promise<void> {
  await call("set_paused", { paused });
}

onChange("computer", (change) => {
  computer.value = change.computer;
});
