import type { AgentStatus } from "../api/types";
import type { Closable } from "../design/showDialog";

export interface AgentDialogProps extends Closable {
  agent: AgentStatus;
}
