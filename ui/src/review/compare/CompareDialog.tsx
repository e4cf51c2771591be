import "./compare.css";
import { ChevronLeft, ChevronRight, Download } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChangedFile, Version } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Callout } from "../../design/Status";
import type { Closable } from "../../design/showDialog";
import { CHANGES, describeChange, MarkIcon } from "../marks";
import { Pictures } from "./Pictures";
import { TextDiff } from "./TextDiff";
import { downloadVersion, type FileProps, isDocument, pictureTypeOf, VERSION_NAMES, versionsOf } from "./versions";
import { WholeText } from "./WholeText";

interface CompareProps extends Closable {
  jobId: string;
  files: ChangedFile[];
  first: ChangedFile;
}

/** One changed file at a time, before and after. */
export default function CompareDialog({ jobId, files, first, onClose }: CompareProps): VNode {
  const [file, setFile] = useState(first);
  const index = files.indexOf(file);
  const [previous, next] = [files[index - 1], files[index + 1]];
  const heading = (
    <div class="row" aria-live="polite">
      <MarkIcon mark={CHANGES[file.change]} />
      <div class="grow">
        <h2 class="compare-title">{file.path}</h2>
        <p class="soft">{describeChange(file)}</p>
      </div>
    </div>
  );
  const footer = files.length > 1 && (
    <>
      <p class="grow soft">
        File {index + 1} of {files.length}
      </p>
      <Button icon={ChevronLeft} disabled={!previous} onPress={() => previous && setFile(previous)}>
        Previous
      </Button>
      <Button disabled={!next} onPress={() => next && setFile(next)}>
        Next <ChevronRight />
      </Button>
    </>
  );
  return (
    <Dialog wide label={file.path} heading={heading} footer={footer} onClose={onClose}>
      <Comparison key={file.path} jobId={jobId} file={file} />
    </Dialog>
  );
}

function Comparison(props: FileProps): VNode {
  const { file } = props;
  const [opened, setOpened] = useState<Version>();
  if (file.kind === "folder") return <p class="soft">Only the folder itself is listed, as no file in it changed.</p>;
  if (!file.canUndo) return <Callout tone="neutral" text="This file was too large to keep a copy of." />;
  const versions = versionsOf(file);
  const type = file.kind === "file" && pictureTypeOf(file);
  return (
    <div class="compare stack">
      <div class="row wrap">
        {!type && !isDocument(file) && versions.length > 1 && (
          <div class="compare-views row">
            {[undefined, ...versions].map((view) => (
              <Button
                key={view}
                small
                look={view === opened ? "tinted" : "quiet"}
                aria-pressed={view === opened}
                onPress={() => setOpened(view)}
              >
                {view ? VERSION_NAMES[view] : "Differences"}
              </Button>
            ))}
          </div>
        )}
        <div class="row wrap">
          {versions.map((version) => (
            <Button key={version} small icon={Download} onPress={() => downloadVersion({ ...props, version })}>
              {versions.length > 1 ? `Download ${version}` : "Download"}
            </Button>
          ))}
        </div>
      </div>
      {type && <Pictures {...props} type={type} />}
      {!type && (opened ? <WholeText key={opened} {...props} version={opened} /> : <TextDiff {...props} />)}
    </div>
  );
}
