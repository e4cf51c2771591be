import "./Dialog.css";
import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { NoticeLayer } from "./NoticeLayer";

/** A modal dialog makes all else inert, so notices are drawn inside whichever one is on top. */
export const openDialogs = signal<string[]>([]);

interface DialogProps {
  label: string;
  wide?: boolean;
  /** Stays a box on a phone, where others fill the screen. */
  short?: boolean;
  /** The label by default. */
  heading?: ComponentChildren;
  /** It is there to be typed in, so the field that asks for the focus, or else its first, takes it. */
  forTyping?: boolean;
  onKeyDown?: (event: KeyboardEvent) => void;
  footer?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog(props: DialogProps): VNode {
  const { label, wide, short, forTyping, onKeyDown, heading, footer, onClose, children } = props;
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Not the first field, which would raise a phone's keyboard.
    element?.focus();
    if (element && forTyping) focusField(element);
    openDialogs.value = [...openDialogs.value, id];
    return () => {
      element?.close();
      openDialogs.value = openDialogs.value.filter((other) => other !== id);
    };
  }, [id]);

  return (
    <dialog
      ref={dialog}
      class="dialog"
      data-wide={wide || undefined}
      data-short={short || undefined}
      aria-label={label}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
      onPointerDown={(event) => event.target === event.currentTarget && event.currentTarget.close()}
    >
      <div class="dialog-heading">
        <div class="grow">{heading ?? <h2>{label}</h2>}</div>
        <Button look="quiet" icon={X} label="Close" onPress={() => dialog.current?.close()} />
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-footer row">{footer}</div>}
      {openDialogs.value.at(-1) === id && <NoticeLayer />}
    </dialog>
  );
}

/** A field cannot take the focus by itself while its dialog is still closed. */
function focusField(dialog: HTMLDialogElement): void {
  const field = dialog.querySelector<HTMLTextAreaElement>("[data-focus]") ?? dialog.querySelector("textarea");
  field?.focus();
  // A name is usually replaced, and a longer text added to.
  if (field?.rows === 1) field.select();
}
