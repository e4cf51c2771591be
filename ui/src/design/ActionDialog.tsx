import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Callout } from "./Status";
import type { Closable } from "./showDialog";

interface ActionDialogProps extends Closable {
  title: string;
  /** Names the act, on the button that does it. */
  action: string;
  disabled?: boolean;
  onAct: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A confirmation or a short form. It closes when the act is done, and shows why if it is refused. */
export function ActionDialog({ title, action, disabled, onAct, onClose, children }: ActionDialogProps): VNode {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (error) alert.current?.scrollIntoView({ block: "nearest" });
  }, [error]);

  function act(event?: Event): void {
    event?.preventDefault();
    if (disabled || busy) return;
    setBusy(true);
    setError(undefined);
    onAct()
      .then(onClose, (refusal) => setError(messageOf(refusal)))
      .finally(() => setBusy(false));
  }

  const footer = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button look="primary" busy={busy} disabled={disabled} onPress={act}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog short label={title} footer={footer} onClose={onClose}>
      <form class="stack" onSubmit={act}>
        {children}
        <div ref={alert} role="alert">
          {error && <Callout tone="bad" text={error} />}
        </div>
      </form>
    </Dialog>
  );
}
