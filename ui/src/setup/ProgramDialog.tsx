import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { ActionDialog } from "../design/ActionDialog";
import { LineField } from "../design/LineField";
import type { AgentDialogProps } from "./props";

export default function ProgramDialog({ agent: { id, name }, onClose }: AgentDialogProps): VNode {
  const [path, setPath] = useState("");
  return (
    <ActionDialog
      title={`Where is ${name}?`}
      action="Use this program"
      disabled={!path.trim()}
      onAct={() => call("set_agent_program", { agent: id, path: path.trim() })}
      onClose={onClose}
    >
      <p>If {name} is on this computer and Nudge does not find it, paste the full path of its program.</p>
      <LineField label="Program path" value={path} onInput={setPath} />
    </ActionDialog>
  );
}
