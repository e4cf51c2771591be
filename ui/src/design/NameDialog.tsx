import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { TextField } from "./TextField";

interface NameDialogProps {
  title: string;
  /** The text of the button that saves. */
  action: string;
  name?: string;
  onSave: (name: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for a name. If that is refused it stays open, with what was typed. */
export function NameDialog({ title, action, name = "", onSave, onClose }: NameDialogProps): VNode {
  const [typed, setTyped] = useState(name);
  const [saving, setSaving] = useState(false);

  async function save(): Promise<void> {
    if (saving || !typed.trim()) return;
    setSaving(true);
    await onSave(typed.trim()).finally(() => setSaving(false));
    onClose();
  }

  const footer = (
    <Button look="primary" busy={saving} disabled={!typed.trim()} onPress={save}>
      {action}
    </Button>
  );
  return (
    <Dialog forTyping label={title} heading={<h2>{title}</h2>} footer={footer} onClose={onClose}>
      <TextField label="Name" placeholder="Name" value={typed} onInput={setTyped} onSubmit={save} />
    </Dialog>
  );
}
