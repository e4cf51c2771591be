import type { ChangedFile, Job, JobChanges } from "../api/types";
import { showDialog } from "../design/showDialog";

export interface Review {
  job: Job;
  changes: JobChanges;
  /** Those of the pages that are loaded. */
  files: ChangedFile[];
}

export type FolderOperation = "undo_job" | "redo_job" | "keep_changes";

/** Shows what the operation would do to all of a job's files, or to one, and asks before doing it. */
export function showPlan({ job, changes, files }: Review, operation: FolderOperation, path?: string): Promise<void> {
  return showDialog(import("./plan/PlanDialog"), { job, changes, files, operation, path });
}
