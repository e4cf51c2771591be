import "./CanvasScreen.css";
import { SearchX, Shapes } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation, useRoute } from "preact-iso/router";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Board } from "../api/types";
import { useLoad } from "../api/useLoad";
import { AppHeader } from "../app/AppHeader";
import { Doorstep } from "../app/Doorstep";
import { useTitle } from "../app/useTitle";
import { ChatPane } from "../chat/ChatPane";
import { ChatToggle, chatBesideCanvas } from "../chat/placement";
import { Button } from "../design/Button";
import { EmptyState } from "../design/EmptyState";
import { NameDialog } from "../design/NameDialog";
import { LoadFailure } from "../design/Status";
import { boards, canvasesPath } from "../state/boards";
import { CanvasBar, canvasPath } from "./CanvasBar";
import { CanvasView } from "./CanvasView";

export function CanvasScreen(): VNode {
  const { boardId, canvasId } = useRoute().params;
  const board = boards.value.find(({ id }) => id === boardId);
  if (board) return <Canvases key={board.id} board={board} canvasId={canvasId} />;
  return (
    <Doorstep>
      <Missing path="/" back="Open my board" />
    </Doorstep>
  );
}

function Canvases({ board, canvasId }: { board: Board; canvasId?: string }): VNode {
  const { route } = useLocation();
  const [isNaming, setNaming] = useState(false);
  // The list says which address it was read for, so that an older one never decides that a canvas is gone.
  const { value: list, ...loading } = useLoad(
    async () => ({ ...(await call("list_canvases", { boardId: board.id })), readFor: canvasId }),
    [canvasId],
  );
  const canvases = list?.canvases ?? [];
  const canvas = canvases.find(({ id }) => id === canvasId);
  const isCurrent = list !== undefined && list.readFor === canvasId;
  const isGone = isCurrent && !canvas;
  const first = isCurrent && !canvasId ? canvases[0] : undefined;

  useTitle(canvas?.title ?? "Canvases");
  useEffect(() => onChange("canvas", ({ boardId }) => boardId === board.id && loading.reload()), []);
  useEffect(() => {
    if (first) route(canvasPath(board.id, first.id), true);
  }, [first?.id]);

  async function create(title: string): Promise<void> {
    const created = await call("create_canvas", { boardId: board.id, title });
    route(canvasPath(board.id, created.canvas.id));
  }

  return (
    <div class="canvas-screen">
      <AppHeader board={board}>
        <ChatToggle shown={chatBesideCanvas} />
      </AppHeader>
      {canvases.length > 0 && (
        <CanvasBar board={board} canvases={canvases} canvas={canvas} onNew={() => setNaming(true)} />
      )}
      <main class="canvas-area">
        {canvasId && <CanvasView key={canvasId} boardId={board.id} canvasId={canvasId} isGone={isGone} />}
        {canvasId && isGone && <Missing path={canvasesPath(board.id)} back="Show this board’s canvases" />}
        {!canvasId && <LoadFailure {...loading} />}
        {!canvasId && isCurrent && !first && (
          <EmptyState icon={Shapes} title="Room to think" text="Lay out notes, cards and small web pages side by side.">
            <Button look="primary" onPress={() => setNaming(true)}>
              Create a canvas
            </Button>
          </EmptyState>
        )}
      </main>
      {chatBesideCanvas.value && <ChatPane boardId={board.id} canvasId={canvas?.id} />}
      {isNaming && <NameDialog title="New canvas" action="Create" onSave={create} onClose={() => setNaming(false)} />}
    </div>
  );
}

function Missing({ path, back }: { path: string; back: string }): VNode {
  return (
    <EmptyState icon={SearchX} title="This canvas is not here" text="It was deleted, or is on another computer.">
      <a class="button" data-look="primary" href={path}>
        {back}
      </a>
    </EmptyState>
  );
}
