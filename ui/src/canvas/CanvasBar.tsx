import { ChevronDown, Ellipsis, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { call } from "../api/client";
import type { Board, Canvas } from "../api/types";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { Menu, MenuItem } from "../design/Menu";
import { NameDialog } from "../design/NameDialog";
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
          title="Rename the canvas"
          action="Rename"
          name={canvas.title}
          onSave={(title) => call("update_canvas", { canvasId: canvas.id, title })}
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
