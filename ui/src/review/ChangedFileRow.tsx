import { Redo2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import type { ChangedFile } from "../api/types";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { showDialog } from "../design/showDialog";
import { CHANGES, describeChange, MarkIcon } from "./marks";
import { type Review, showPlan } from "./review";

export function ChangedFileRow({ file, ...review }: Review & { file: ChangedFile }): VNode {
  const { path, state, canUndo } = file;
  const { job, files, changes } = review;
  const undone = state === "undone";
  const compare = (): Promise<void> =>
    showDialog(import("./compare/CompareDialog"), { jobId: job.id, files, first: file });
  return (
    <li class="row" data-state={state}>
      <MarkIcon mark={CHANGES[file.change]} />
      <div class="grow">
        <button type="button" class="stretched-link" aria-haspopup="dialog" onClick={() => attempt(compare)}>
          {path}
        </button>
        <p class="row wrap soft">
          {describeChange(file)}
          {undone && <span class="fact">Undone</span>}
          {state === "held" && changes.applied > 0 && <span class="fact">Held back</span>}
          {file.possiblyYours && <Warning text="Possibly yours" />}
          {!canUndo && <Warning text="Too large to undo" />}
        </p>
      </div>
      {canUndo && state !== "held" && job.state !== "running" && (
        <Button
          look="quiet"
          small
          icon={undone ? Redo2 : Undo2}
          label={`${undone ? "Redo" : "Undo"} ${path}`}
          onPress={() => showPlan(review, undone ? "redo_job" : "undo_job", path)}
        />
      )}
    </li>
  );
}

function Warning({ text }: { text: string }): VNode {
  return (
    <span class="fact" data-tone="warn">
      {text}
    </span>
  );
}
