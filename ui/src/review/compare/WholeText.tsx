import type { VNode } from "preact";
import { useLoad } from "../../api/useLoad";
import { Callout, LoadFailure, Working } from "../../design/Status";
import { readPart, type VersionProps } from "./versions";

const MOST_BYTES = 256 * 1024;

export function WholeText(wanted: VersionProps): VNode {
  const loading = useLoad(() => readPart(wanted), []);
  if (!loading.value) return loading.error ? <LoadFailure {...loading} /> : <Working text="Loading…" />;
  const { bytes } = loading.value;
  const shown = bytes.subarray(0, MOST_BYTES);
  if (shown.includes(0)) {
    return <Callout tone="neutral" text="This file cannot be shown here. Download it to open it." />;
  }
  if (bytes.length === 0) return <p class="soft">This file is empty.</p>;
  return (
    <>
      {bytes.length > MOST_BYTES && (
        <Callout tone="neutral" text="Only the start is shown. Download the file to see it all." />
      )}
      <pre class="exact compare-text">{new TextDecoder().decode(shown, { stream: true })}</pre>
    </>
  );
}
