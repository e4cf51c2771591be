import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { ActionDialog } from "../design/ActionDialog";
import { LineField } from "../design/LineField";
import type { AgentDialogProps } from "./props";

export default function ApiKeyDialog({ agent: { id, name }, onClose }: AgentDialogProps): VNode {
  const [key, setKey] = useState("");
  return (
    <ActionDialog
      title={`Pay for ${name} by use`}
      action="Use this key"
      disabled={!key.trim()}
      onAct={() => call("set_api_key", { agent: id, key: key.trim() })}
      onClose={onClose}
    >
      <p>With an API key, everything {name} does is billed by use. A subscription does not cover it.</p>
      <LineField secret label="API key" value={key} onInput={setKey} />
      <p class="soft">The key is kept in this computer’s keychain, and only {name} gets it.</p>
    </ActionDialog>
  );
}
