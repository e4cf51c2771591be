import { call } from "../api/client";
import type { AgentStatus } from "../api/types";
import { showDialog } from "../design/showDialog";

export function signIn(agent: AgentStatus): Promise<void> {
  return showDialog(import("../setup/SignInDialog"), { agent });
}

export async function findProgram(agent: AgentStatus): Promise<void> {
  if (!window.nudgeWindow) return showDialog(import("../setup/ProgramDialog"), { agent });
  const { path } = await call("pick_folder", { file: true });
  if (path) await call("set_agent_program", { agent: agent.id, path });
}
