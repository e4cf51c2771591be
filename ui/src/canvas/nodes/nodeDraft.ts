import type { Signal } from "@preact/signals";
import { stored } from "../../state/stored";

export interface NodeDraft {
  title: string;
  content: string;
  /** The revision that the text is based on; absent for a new node. */
  contentRevision?: number;
}

/** What was typed and not saved yet, if anything. */
export function nodeDraft(name: string): Signal<NodeDraft | null> {
  return stored<NodeDraft | null>(`draft.node.${name}`, null);
}
