import { Download, Eye, File } from "lucide-preact";
import type { VNode } from "preact";
import type { Artifact } from "../../api/types";
import { Button } from "../../design/Button";
import { formatBytes } from "../../design/format";
import { showDialog } from "../../design/showDialog";
import { downloadFile, mediaTypeOf, previewKindOf } from "./content";

export function OutputFiles({ files }: { files: Artifact[] }): VNode | null {
  if (files.length === 0) return null;
  return (
    <section class="stack" aria-label="Output files">
      <h3>Output files</h3>
      <ul>
        {files.map((file) => (
          <OutputFile key={file.id} file={file} />
        ))}
      </ul>
    </section>
  );
}

function OutputFile({ file }: { file: Artifact }): VNode {
  const kind = previewKindOf(file);
  return (
    <li class="job-file row">
      <File />
      <div class="grow">
        <p>{file.name}</p>
        <p class="soft one-line">
          {formatBytes(file.size)} · {mediaTypeOf(file)}
        </p>
      </div>
      {kind && (
        <Button
          look="quiet"
          icon={Eye}
          label={`Preview ${file.name}`}
          onPress={() => showDialog(import("./PreviewDialog"), { file, kind })}
        />
      )}
      <Button look="quiet" icon={Download} label={`Download ${file.name}`} onPress={() => downloadFile(file)} />
    </li>
  );
}
