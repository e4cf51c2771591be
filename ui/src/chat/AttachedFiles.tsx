import { FileText, Paperclip, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { attach, attached, detach } from "./attachments";

export function AttachButton(): VNode {
  const input = useRef<HTMLInputElement>(null);

  function take(element: HTMLInputElement): void {
    const files = [...(element.files ?? [])];
    // So that the same file can be picked again.
    element.value = "";
    void attempt(() => attach(files));
  }

  return (
    <>
      <Button look="quiet" small icon={Paperclip} label="Attach files" onPress={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}

export function AttachedFiles({ onRemoved }: { onRemoved: () => void }): VNode | null {
  if (attached.value.length === 0) return null;

  function remove(file: File): void {
    detach(file);
    onRemoved();
  }

  return (
    <ul class="chat-chips row wrap" aria-label="Attached files">
      {attached.value.map(({ file }, index) => (
        <li key={index} class="chat-chip row">
          {/^image\/(png|jpeg|gif|webp)$/.test(file.type) ? <Thumbnail file={file} /> : <FileText />}
          <span class="one-line">{file.name}</span>
          <Button look="quiet" small icon={X} label={`Remove ${file.name}`} onPress={() => remove(file)} />
        </li>
      ))}
    </ul>
  );
}

function Thumbnail({ file }: { file: File }): VNode {
  const address = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img src={address} alt="" />;
}
