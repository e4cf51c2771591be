import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, hasCode, messageOf } from "../api/client";
import type { CanvasNode, NodeKind } from "../api/types";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { Callout } from "../design/Status";
import { TextField } from "../design/TextField";
import { KINDS, nameOf } from "./nodes/kinds";
import { type NodeDraft, nodeDraft } from "./nodes/nodeDraft";
import type { OpenCanvas } from "./OpenCanvas";

export type WrittenKind = Exclude<NodeKind, "card">;

const FIELDS: Record<WrittenKind, { label: string; help: string; rows: number }> = {
  note: { label: "Text", help: "Markdown works: **bold**, lists and links.", rows: 8 },
  html: {
    label: "HTML",
    help: "Paste a whole page, with its scripts, styles and images inside it. It runs without a network.",
    rows: 12,
  },
  canva: { label: "Canva link", help: "In Canva, press Share and copy the design’s view link.", rows: 2 },
};

interface NodeEditorProps {
  canvas: OpenCanvas;
  kind: WrittenKind;
  /** With all its content. Absent for a new node. */
  node?: CanvasNode;
  onAdd: (content: string, title?: string) => Promise<void>;
  onClose: () => void;
}

/** Closing the dialog keeps the draft; only Save and Discard end it. */
export function NodeEditor({ canvas, kind, node, onAdd, onClose }: NodeEditorProps): VNode {
  const draft = nodeDraft(node?.id ?? `${canvas.id}.${kind}`);
  const [refusal, setRefusal] = useState<string>();
  const [theirs, setTheirs] = useState<CanvasNode>();
  const saved = { title: node?.title ?? "", content: node?.content ?? "", contentRevision: node?.contentRevision };
  const typed = draft.value ?? saved;
  const { label, help, rows } = FIELDS[kind];
  const heading = node ? `Edit ${nameOf(node)}` : KINDS[kind].add;

  function change(fields: Partial<NodeDraft>): void {
    draft.value = { ...(draft.value ?? saved), ...fields };
  }

  function finish(): void {
    draft.value = null;
    onClose();
  }

  async function write({ title: typedTitle, content, contentRevision }: NodeDraft): Promise<void> {
    const title = typedTitle.trim() || undefined;
    if (!node) return onAdd(content, title);
    try {
      await canvas.edit({ nodeId: node.id, content, contentRevision, title: title === node.title ? undefined : title });
    } catch (error) {
      if (!hasCode(error, "notFound")) throw error;
      // It was removed meanwhile, and the text still needs a home.
      await onAdd(content, title);
    }
  }

  async function save(fields: Partial<NodeDraft> = {}): Promise<void> {
    if (node && !draft.value) return onClose();
    change(fields);
    const sent = draft.value ?? saved;
    setRefusal(undefined);
    setTheirs(undefined);
    try {
      await write(sent);
      // What was typed while saving stays as a draft.
      if (draft.value === sent) draft.value = null;
      onClose();
    } catch (error) {
      if (node && hasCode(error, "conflict")) setTheirs((await call("get_canvas_node", { nodeId: node.id })).node);
      else setRefusal(messageOf(error));
    }
  }

  const footer = (
    <>
      <Button onPress={finish}>{draft.value ? "Discard" : "Cancel"}</Button>
      <Button look="primary" disabled={!typed.content.trim()} onPress={save}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog forTyping wide={kind === "html"} label={heading} footer={footer} onClose={onClose}>
      <div class="node-editor stack" data-kind={kind}>
        <div role="alert" class="stack">
          {refusal && <Callout tone="bad" text={refusal} />}
          {theirs && <Conflict mine={typed.content} theirs={theirs} save={save} />}
        </div>
        <TextField
          label="Title"
          placeholder="Title (optional)"
          value={typed.title}
          onInput={(title) => change({ title })}
          onSubmit={save}
        />
        <div class="node-editor-content">
          <TextField
            focus
            paragraphs={kind !== "canva"}
            label={label}
            rows={rows}
            value={typed.content}
            onInput={(content) => change({ content })}
            onSubmit={save}
          />
        </div>
        <p class="soft">{help}</p>
      </div>
    </Dialog>
  );
}

interface ConflictProps {
  mine: string;
  theirs: CanvasNode;
  save: (fields: Partial<NodeDraft>) => Promise<void>;
}

function Conflict({ mine, theirs: { kind, content, contentRevision }, save }: ConflictProps): VNode {
  return (
    <Callout tone="warn" text="Someone else changed this while you were writing. Yours is not saved yet. Theirs is:">
      <textarea class="node-editor-theirs" aria-label="Their version" readOnly rows={4} value={content ?? ""} />
      {kind === "note" && (
        <Button small look="primary" onPress={() => save({ contentRevision, content: `${content}\n\n${mine}` })}>
          Keep both
        </Button>
      )}
      <Button small onPress={() => save({ contentRevision })}>
        Replace theirs with mine
      </Button>
    </Callout>
  );
}
