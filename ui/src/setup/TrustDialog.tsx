import type { VNode } from "preact";
import { call } from "../api/client";
import { ActionDialog } from "../design/ActionDialog";
import type { AgentDialogProps } from "./props";

export default function TrustDialog({ agent: { id, name }, onClose }: AgentDialogProps): VNode {
  return (
    <ActionDialog
      title={`Let ${name} work without limits?`}
      action={`Allow ${name}`}
      onAct={() => call("trust_agent", { agent: id, trusted: true })}
      onClose={onClose}
    >
      <p>
        Nothing on this computer can hold {name} back. It could read, change or delete any of your files and run any
        program without asking, even in a chat.
      </p>
      <p class="soft">You can withdraw this at any time, in the agent’s menu under “This computer”.</p>
    </ActionDialog>
  );
}
