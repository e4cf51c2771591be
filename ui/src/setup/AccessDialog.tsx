import "./setup.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { FolderAccess } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import { baseName } from "../design/format";
import { Callout } from "../design/Status";
import type { Closable } from "../design/showDialog";
import { ACCESS } from "../folder/access";
import { computer } from "../state/computer";

const FULL_WARNING =
  "Give full access? An agent could then read your passwords and keys, and change or delete any of your files, without asking. You can go back to Standard here at any time.";

export default function AccessDialog({ path, onClose }: { path: string } & Closable): VNode {
  const { workspace, boardFolders } = computer.value;
  // Only the current folders' access is known; an older job may have worked in another.
  const current = [workspace, ...boardFolders.map((own) => own.workspace)].find((it) => it?.path === path)?.access;
  const [access, setAccess] = useState(current);
  const needsConfirming = access === "full" && current !== "full";
  return (
    <ActionDialog
      title={`Access for jobs in “${baseName(path)}”`}
      action={needsConfirming ? "Give full access" : "Save"}
      disabled={!access}
      onAct={async () => access && call("set_folder_access", { path, access })}
      onClose={onClose}
    >
      <div class="stack" role="radiogroup" aria-label="Folder access">
        {(Object.keys(ACCESS) as FolderAccess[]).map((level) => (
          <label key={level} class="option row">
            <input type="radio" name="access" checked={level === access} onChange={() => setAccess(level)} />
            <span class="grow">
              <strong>{ACCESS[level].name}</strong> <span class="soft">{ACCESS[level].meaning}</span>
            </span>
          </label>
        ))}
      </div>
      <div role="status">{needsConfirming && <Callout tone="warn" text={FULL_WARNING} />}</div>
    </ActionDialog>
  );
}
