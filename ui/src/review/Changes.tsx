import "./review.css";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { JobChanges } from "../api/types";
import { usePages } from "../api/usePages";
import { Button } from "../design/Button";
import { LoadFailure } from "../design/Status";
import type { JobProps } from "../jobs/JobView";
import { ChangeButtons } from "./ChangeButtons";
import { ChangedFileRow } from "./ChangedFileRow";
import { Commits } from "./Commits";
import { HeldChanges } from "./HeldChanges";
import { NotCovered } from "./NotCovered";

/** What a job did to its folder, and what can be done about that. */
export function Changes({ job, current }: JobProps): VNode {
  const running = job.state === "running";
  // The list only changes when a turn ends, while a running job's revision goes up all the time.
  const paged = usePages((paging) => call("get_job_changes", { jobId: job.id, ...paging }), [running || job.revision]);
  const changes = paged.value?.[0];
  const files = paged.value?.flatMap((page) => page.files) ?? [];
  if (!changes?.available || (running && files.length === 0)) return <LoadFailure {...paged} />;
  const review = { job, changes, files };
  return (
    <section class="stack" aria-label="Changes">
      <div class="row wrap">
        <h3>Changes</h3>
        <p class="soft" role="status">
          {summarize(changes)}
        </p>
      </div>
      <LoadFailure {...paged} />
      {changes.held > 0 && !running && <HeldChanges {...review} />}
      {files.length > 0 && (
        <ul class="changed-files">
          {files.map((file) => (
            <ChangedFileRow key={file.path} {...review} file={file} />
          ))}
          {paged.showMore && (
            <li>
              <Button look="quiet" small onPress={paged.showMore}>
                Show more files
              </Button>
            </li>
          )}
        </ul>
      )}
      {!running && <ChangeButtons {...review} current={current} />}
      <Commits {...review} />
      <NotCovered sentences={changes.notCovered} />
    </section>
  );
}

function summarize({ held, applied, undone }: JobChanges): string {
  const counts = Object.entries({ "in your folder": applied, "held back": held, undone });
  const parts = counts.filter(([, count]) => count > 0).map(([where, count]) => `${count.toLocaleString()} ${where}`);
  return parts.join(" · ") || "No files were changed";
}
