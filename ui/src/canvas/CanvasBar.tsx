import { ChevronDown, Ellipsis, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { call } from "../api/client";
import type { Board, Canvas } from "../api/types";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { Dialog } from "../design/Dialog";
import { Menu, MenuItem } from "../design/Menu";
import { TextField } from "../design/TextField";
import { canvasesPath } from "../state/boards";

export function canvasPath(boardId: string, canvasId: string): string {
  return `${canvasesPath(boardId)}/${canvasId}`;
}

interface CanvasBarProps {
  board: Board;
  canvases: Canvas[];
  canvas?: Canvas;
  onNew: () => void;
}

export function CanvasBar({ board, canvases, canvas, onNew }: CanvasBarProps): VNode {
  const { route } = useLocation();
  const [asking, setAsking] = useState<"rename" | "delete">();
  const close = (): void => setAsking(undefined);

  async function remove(canvasId: string): Promise<void> {
    await call("delete_canvas", { canvasId });
    route(canvasesPath(board.id), true);
  }

  const choices = (): VNode[] =>
    canvases.map(({ id, title }) => (
      <MenuItem key={id} text={title} checked={id === canvas?.id} onPress={() => route(canvasPath(board.id, id))} />
    ));
  const actions = (): VNode => (
    <>
      <MenuItem text="Rename" onPress={() => setAsking("rename")} />
      <MenuItem text="Delete" onPress={() => setAsking("delete")} />
    </>
  );
  return (
    <nav class="canvas-bar row" aria-label="Canvases">
      <div class="row grow">
        <h2 class="one-line">{canvas?.title ?? "Canvases"}</h2>
        {canvases.some((other) => other !== canvas) && (
          <Menu look="quiet" small icon={ChevronDown} label="Switch canvas" items={choices} />
        )}
      </div>
      <Button look="quiet" icon={Plus} small onPress={onNew}>
        New canvas
      </Button>
      {canvas && <Menu look="quiet" small icon={Ellipsis} label="Canvas actions" items={actions} />}
      {canvas && asking === "rename" && (
        <NameDialog
          heading="Rename the canvas"
          act="Rename"
          initial={canvas.title}
          onName={(title) => call("update_canvas", { canvasId: canvas.id, title })}
          onClose={close}
        />
      )}
      {canvas && asking === "delete" && (
        <Confirm
          title={`Delete “${canvas.title}”?`}
          text="Its notes and pages go for good; only a backup can bring them back. Its cards stay on the board."
          act="Delete the canvas"
          onConfirm={() => remove(canvas.id)}
          onClose={close}
        />
      )}
    </nav>
  );
}

interface NameDialogProps {
  heading: string;
  act: string;
  initial?: string;
  onName: (title: string) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ heading, act, initial = "", onName, onClose }: NameDialogProps): VNode {
  const [title, setTitle] = useState(initial);
  const [busy, setBusy] = useState(false);

  async function submit(): Promise<void> {
    if (busy || !title.trim()) return;
    setBusy(true);
    await onName(title).finally(() => setBusy(false));
    onClose();
  }

  const footer = (
    <Button look="primary" busy={busy} disabled={!title.trim()} onPress={submit}>
      {act}
    </Button>
  );
  return (
    <Dialog label={heading} heading={<h2>{heading}</h2>} footer={footer} onClose={onClose}>
      <TextField focus label="Name" placeholder="Name" value={title} onInput={setTitle} onSubmit={submit} />
    </Dialog>
  );
}
