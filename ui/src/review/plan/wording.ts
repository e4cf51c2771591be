import { GitMerge } from "lucide-preact";
import type { FileAction } from "../../api/types";
import { CHANGES, type Mark } from "../marks";
import type { FolderOperation } from "../review";

interface Wording {
  verb: string;
  /** What stays, and the way back. */
  promise: string;
  /** The choice that overwrites a file in conflict. */
  replace: string;
  done: string;
}

export const WORDING: Record<FolderOperation, Wording> = {
  undo_job: {
    verb: "Undo",
    promise: "Only this job’s changes go, and you can bring them back with Redo.",
    replace: "Go back to before the job",
    done: "Undone.",
  },
  redo_job: {
    verb: "Redo",
    promise: "What was undone comes back, and you can undo it again.",
    replace: "Use the agent’s version",
    done: "The changes are back.",
  },
  keep_changes: {
    verb: "Keep",
    promise: "The agent’s work is brought into your folder, and you can undo that afterwards.",
    replace: "Use the agent’s version",
    done: "The changes are in your folder.",
  },
};

export function markOf(operation: FolderOperation, action: FileAction): Mark {
  const undoing = operation === "undo_job";
  const marks: Record<FileAction, Mark> = {
    create: { ...CHANGES.added, text: undoing ? "Comes back" : "Is added" },
    replace: { ...CHANGES.changed, text: undoing ? "Goes back to how it was" : "Gets the agent’s version" },
    merge: { tone: "accent", icon: GitMerge, text: "Is merged, so other edits to it stay" },
    remove: { ...CHANGES.removed, text: "Is removed" },
  };
  return marks[action];
}
