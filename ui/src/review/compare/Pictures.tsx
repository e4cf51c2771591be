import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useLoad } from "../../api/useLoad";
import { Callout, LoadFailure, Working } from "../../design/Status";
import { type FileProps, readVersion, VERSION_NAMES, type VersionProps, versionsOf } from "./versions";

export function Pictures(props: FileProps & { type: string }): VNode {
  return (
    <div class="compare-pictures">
      {versionsOf(props.file).map((version) => (
        <Picture key={version} {...props} version={version} />
      ))}
    </div>
  );
}

function Picture({ type, ...wanted }: VersionProps & { type: string }): VNode {
  const [failed, setFailed] = useState(false);
  const loading = useLoad(() => readVersion(wanted), []);
  const src = useMemo(() => loading.value && URL.createObjectURL(new Blob(loading.value, { type })), [loading.value]);
  useEffect(() => () => src && URL.revokeObjectURL(src), [src]);
  return (
    <figure class="stack">
      <figcaption class="soft">{VERSION_NAMES[wanted.version]}</figcaption>
      <LoadFailure {...loading} />
      {!src && !loading.error && <Working text="Loading…" />}
      {failed && <Callout tone="neutral" text="This picture cannot be shown here. Download it to open it." />}
      {src && !failed && (
        <img src={src} alt={`${wanted.file.path}, ${wanted.version}`} onError={() => setFailed(true)} />
      )}
    </figure>
  );
}
