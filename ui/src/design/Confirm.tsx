import type { VNode } from "preact";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface ConfirmProps {
  title: string;
  /** Names the loss and the way back. */
  text: string;
  /** The button, which names the act. */
  act: string;
  /** If it fails, the dialog stays and shows why. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

export function Confirm({ title, text, act, onConfirm, onClose }: ConfirmProps): VNode {
  const footer = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button look="primary" onPress={() => onConfirm().then(onClose)}>
        {act}
      </Button>
    </>
  );
  return (
    <Dialog label={title} heading={<h2>{title}</h2>} footer={footer} onClose={onClose}>
      <p>{text}</p>
    </Dialog>
  );
}
