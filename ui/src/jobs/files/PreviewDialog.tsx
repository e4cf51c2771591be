import "./PreviewDialog.css";
import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Artifact } from "../../api/types";
import { useLoad } from "../../api/useLoad";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Callout, LoadFailure, Working } from "../../design/Status";
import type { Closable } from "../../design/showDialog";
import { downloadFile, mediaTypeOf, type PreviewKind, previewKindOf, readFile } from "./content";

export default function PreviewDialog({
  file,
  kind,
  onClose,
}: { file: Artifact; kind: PreviewKind } & Closable): VNode {
  const loading = useLoad(() => readFile(file, kind === "text"), [file.id]);
  const content = loading.value;
  const download = (
    <Button icon={Download} onPress={() => downloadFile(file)}>
      Download
    </Button>
  );
  return (
    <Dialog wide label={file.name} footer={download} onClose={onClose}>
      <div class="stack">
        <LoadFailure {...loading} />
        {!content && !loading.error && <Working text="Loading…" />}
        {content && (kind === "text" ? <Text {...content} /> : <Media file={file} bytes={content.bytes} />)}
      </div>
    </Dialog>
  );
}

function Text({ bytes, truncated }: { bytes: Uint8Array; truncated: boolean }): VNode {
  if (bytes.length === 0) return <p class="soft">This file is empty.</p>;
  return (
    <>
      {truncated && (
        <Callout tone="neutral" text="Only the first 256 KiB are shown. Download the file to see it all." />
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus. */}
      <pre class="exact file-text" tabIndex={0}>
        {/* As a stream, a character that was cut in half is left out. */}
        {new TextDecoder().decode(bytes, { stream: truncated })}
      </pre>
    </>
  );
}

function Media({ file, bytes }: { file: Artifact; bytes: Uint8Array<ArrayBuffer> }): VNode {
  const [failed, setFailed] = useState(false);
  const src = useMemo(() => URL.createObjectURL(new Blob([bytes], { type: mediaTypeOf(file) })), [file.id]);
  useEffect(() => () => URL.revokeObjectURL(src), [src]);
  if (failed) return <Callout tone="neutral" text="This file cannot be shown here. Download it to open it." />;
  const shared = { class: "file-media", src, onError: () => setFailed(true) };
  if (previewKindOf(file) === "image") return <img {...shared} alt={file.name} />;
  return <video {...shared} controls aria-label={file.name} />;
}
