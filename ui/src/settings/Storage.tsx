import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Workspace } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { formatBytes } from "../design/format";
import { Callout, LoadFailure, Working } from "../design/Status";
import { showDialog } from "../design/showDialog";
import { jobFolders } from "../review/jobFolders";
import { Topic } from "./Topic";

export function Storage(): VNode {
  const [asking, setAsking] = useState(false);
  const loading = useLoad(() => call("get_storage", {}), []);
  const storage = loading.value;
  return (
    <Topic
      title="Undo and storage"
      text="Nudge takes a snapshot of the folder before and after a job, so that you can see its changes and undo them. Old snapshots go by themselves."
    >
      <LoadFailure {...loading} />
      <ul class="settings-rows">
        <li class="row">
          <div class="grow" role="status">
            {storage && <p>Snapshots take {formatBytes(storage.snapshotBytes)}</p>}
            {storage && storage.copies > 0 && (
              <p class="soft">
                Private copies of unfinished work take {formatBytes(storage.copyBytes)}. Each goes once you keep or
                discard its changes.
              </p>
            )}
            {!storage && !loading.error && <Working text="Measuring…" />}
          </div>
          <Button small disabled={!storage?.snapshotBytes} onPress={() => setAsking(true)}>
            Clean up
          </Button>
        </li>
        {jobFolders().map((folder) => (
          <FolderRow key={folder.path} folder={folder} />
        ))}
      </ul>
      {asking && (
        <Confirm
          title="Clean up snapshots?"
          text="Jobs that you have reviewed can then no longer be undone. Your files stay, and so do the snapshots of work that you have not reviewed."
          act="Remove snapshots"
          onConfirm={() => call("clean_up_storage", {}).then(loading.reload)}
          onClose={() => setAsking(false)}
        />
      )}
    </Topic>
  );
}

function FolderRow({ folder: { path, name, undo, exclude, advice } }: { folder: Workspace }): VNode {
  const except = exclude.length > 0 ? `, except in ${exclude.join(", ")}` : "";
  return (
    <li>
      <div class="row">
        <div class="grow">
          <p title={path}>{name}</p>
          <p class="soft">{undo ? `Undo is on${except}` : "Undo is off"}</p>
        </div>
        <Button
          small
          label={`Change undo in ${name}`}
          onPress={() => showDialog(import("../review/FolderUndoDialog"), { path })}
        >
          Change
        </Button>
      </div>
      {advice && <Callout tone="warn" text={advice} />}
    </li>
  );
}
