import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Backup, BackupReason } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { Disclosure } from "../design/Disclosure";
import { baseName, formatBytes } from "../design/format";
import { Callout, LoadFailure } from "../design/Status";
import { TextField } from "../design/TextField";
import { Topic } from "./Topic";

const REASONS: Record<BackupReason, string> = {
  daily: "Daily",
  asked: "Made by you",
  beforeRestore: "Before a restore",
  beforeUpdate: "Before an update",
};

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Source {
  path: string;
  /** Fits after "from". */
  name: string;
}

export function Backups(): VNode {
  const { value, ...loading } = useLoad(() => call("list_backups", {}), []);
  const [source, setSource] = useState<Source>();
  const [outcome, setOutcome] = useState<string>();

  async function backUp(): Promise<void> {
    const { backup } = await call("create_backup", {});
    setOutcome(`Backed up to ${backup.path}`);
    loading.reload();
  }

  async function restore({ path, name }: Source): Promise<void> {
    await call("restore_backup", { path });
    setOutcome(`Restored from ${name}. To go back, restore the newest “${REASONS.beforeRestore}”.`);
    loading.reload();
  }

  return (
    <Topic title="Backups" text="Nudge saves a copy of all your boards every day, and before an update or a restore.">
      <div>
        <Button onPress={backUp}>Back up now</Button>
      </div>
      <div aria-live="polite">{outcome && <Callout tone="good" text={outcome} />}</div>
      <LoadFailure {...loading} />
      <ul class="settings-rows">
        {value?.backups.map((backup) => (
          <BackupRow key={backup.path} backup={backup} onRestore={setSource} />
        ))}
        {value?.backups.length === 0 && <li class="row soft">There is no backup yet.</li>}
      </ul>
      <OtherFile onChoose={(path) => setSource({ path, name: baseName(path) })} />
      {source && (
        <Confirm
          title={`Restore from ${source.name}?`}
          text={`All your boards are replaced, and every change since that backup is lost. Nudge first backs up what you have now: to go back, restore the backup marked “${REASONS.beforeRestore}”.`}
          act="Replace my boards"
          onConfirm={() => restore(source)}
          onClose={() => setSource(undefined)}
        />
      )}
    </Topic>
  );
}

function BackupRow({ backup, onRestore }: { backup: Backup; onRestore: (source: Source) => void }): VNode {
  const when = moment.format(new Date(backup.createdAt));
  const name = `the backup of ${when}`;
  return (
    <li class="row">
      <div class="grow">
        <p>{when}</p>
        <p class="soft">
          {REASONS[backup.reason]} · {formatBytes(backup.bytes)}
        </p>
      </div>
      <Button small label={`Restore ${name}`} onPress={() => onRestore({ path: backup.path, name })}>
        Restore
      </Button>
    </li>
  );
}

function OtherFile({ onChoose }: { onChoose: (path: string) => void }): VNode {
  const [typed, setTyped] = useState("");

  async function pick(): Promise<void> {
    const { path } = await call("pick_folder", { file: true });
    if (path) onChoose(path);
  }

  if (window.nudgeWindow) {
    return (
      <div>
        <Button onPress={pick}>Restore from another file</Button>
      </div>
    );
  }
  const submit = (): unknown => typed.trim() && onChoose(typed.trim());
  return (
    <Disclosure summary="Restore from another file">
      <div class="row">
        <TextField
          label="Path of the backup"
          placeholder="Its path on the computer that runs Nudge"
          value={typed}
          onInput={setTyped}
          onSubmit={submit}
        />
        <Button disabled={!typed.trim()} onPress={submit}>
          Restore
        </Button>
      </div>
    </Disclosure>
  );
}
