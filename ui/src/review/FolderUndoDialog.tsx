import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { Tick, withChoice } from "../card/Picker";
import { ActionDialog } from "../design/ActionDialog";
import { baseName } from "../design/format";
import { LineField } from "../design/LineField";
import { Callout, LoadFailure } from "../design/Status";
import type { Closable } from "../design/showDialog";
import { jobFolders } from "./jobFolders";

const OFF_WARNING = "Jobs then change this folder directly. Nudge cannot show what they changed, or take it back.";

interface FolderUndoProps extends Closable {
  path: string;
  onSaved?: () => unknown;
}

export default function FolderUndoDialog({ path, onSaved, onClose }: FolderUndoProps): VNode {
  const current = jobFolders().find((folder) => folder.path === path);
  const [enabled, setEnabled] = useState(current?.undo ?? true);
  const [exclude, setExclude] = useState(current?.exclude ?? []);
  const [typed, setTyped] = useState("");
  const listing = useLoad(() => call("list_folders", { path }), []);
  const names = new Set([...(listing.value?.folders.map(({ name }) => name) ?? []), ...(current?.exclude ?? [])]);

  async function save(): Promise<void> {
    const deeper = typed.trim();
    await call("set_folder_undo", { path, enabled, exclude: deeper ? withChoice(exclude, deeper, true) : exclude });
    await onSaved?.();
  }

  return (
    <ActionDialog
      title={`Undo in “${baseName(path)}”`}
      action={enabled || current?.undo === false ? "Save" : "Turn undo off"}
      onAct={save}
      onClose={onClose}
    >
      <Tick checked={enabled} onChange={setEnabled}>
        Keep snapshots, so that jobs can be undone
      </Tick>
      <div role="status">{!enabled && <Callout tone="warn" text={OFF_WARNING} />}</div>
      {enabled && (
        <section class="stack" aria-label="Folders to leave out">
          <h3>Folders to leave out</h3>
          <p class="soft">What a job changes in these is not shown and cannot be undone.</p>
          <LoadFailure {...listing} />
          <ul class="tick-list">
            {[...names].map((name) => (
              <li key={name}>
                <Tick checked={exclude.includes(name)} onChange={(out) => setExclude(withChoice(exclude, name, out))}>
                  {name}
                </Tick>
              </li>
            ))}
          </ul>
          <LineField label="A folder further down, such as Videos/raw" value={typed} onInput={setTyped} />
        </section>
      )}
    </ActionDialog>
  );
}
