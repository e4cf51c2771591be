import type { VNode } from "preact";
import { call } from "../../api/client";
import type { DiffLine } from "../../api/types";
import { useLoad } from "../../api/useLoad";
import { Callout, LoadFailure, Working } from "../../design/Status";
import { changedWords, counterparts } from "./changedWords";
import type { FileProps } from "./versions";

export function TextDiff({ jobId, file }: FileProps): VNode {
  const loading = useLoad(() => call("get_file_diff", { jobId, path: file.path }), []);
  const diff = loading.value;
  if (!diff) return loading.error ? <LoadFailure {...loading} /> : <Working text="Comparing…" />;
  if (!diff.isText) return <Callout tone="neutral" text="This file has no text to compare. Download it to open it." />;
  if (diff.hunks.length === 0) return <p class="soft">There is no difference in its text.</p>;
  return (
    <>
      {diff.truncated && (
        <Callout tone="neutral" text="Not every difference fits here. Download the file to see it all." />
      )}
      {diff.hunks.map((lines, index) => (
        <Hunk key={index} lines={lines} />
      ))}
    </>
  );
}

function Hunk({ lines }: { lines: DiffLine[] }): VNode {
  const others = counterparts(lines);
  return (
    <div class="hunk">
      {lines.map((line, index) => (
        <Line key={index} line={line} other={others.get(line)} />
      ))}
    </div>
  );
}

function Line({ line: { before, after, text }, other }: { line: DiffLine; other?: DiffLine }): VNode {
  const [Tag, tone, sign] =
    before === null
      ? (["ins", "good", "+"] as const)
      : after === null
        ? (["del", "bad", "−"] as const)
        : (["span", undefined, ""] as const);
  const pieces = other ? changedWords(text, other.text) : [{ text, changed: false }];
  return (
    <div class="diff-line" data-tone={tone}>
      <span class="diff-number">{after ?? before}</span>
      <span class="diff-sign">{sign}</span>
      <Tag dir="auto">{pieces.map((piece) => (piece.changed ? <mark>{piece.text}</mark> : piece.text))}</Tag>
    </div>
  );
}
