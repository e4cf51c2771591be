import { Shapes } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { call } from "../api/client";
import { epoch, onChange } from "../api/follow";
import type { CanvasNode, NodeKind } from "../api/types";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { EmptyState } from "../design/EmptyState";
import { dismissToast, showToast } from "../design/notices";
import { LoadFailure } from "../design/Status";
import { CardPicker } from "./CardPicker";
import { NodeEditor } from "./NodeEditor";
import { KINDS, nameOf } from "./nodes/kinds";
import { NodeBox } from "./nodes/NodeBox";
import { OpenCanvas } from "./OpenCanvas";
import { Camera } from "./view/Camera";
import { boxOf, freePlace } from "./view/geometry";
import { Viewport } from "./view/Viewport";

interface CanvasViewProps {
  boardId: string;
  canvasId: string;
  /** The canvas does not exist, or no longer. An open editor stays, so that its text can be copied. */
  isGone: boolean;
}

export function CanvasView({ boardId, canvasId, isGone }: CanvasViewProps): VNode {
  const canvas = useMemo(() => new OpenCanvas(canvasId), [canvasId]);
  const camera = useMemo(() => new Camera(), [canvasId]);
  const [editing, setEditing] = useState<{ kind: NodeKind; node?: CanvasNode }>();
  const [doomed, setDoomed] = useState<CanvasNode>();
  useEffect(() => void canvas.read(), [canvas, epoch.value]);
  useEffect(() => onChange("canvas", (change) => change.canvasId === canvas.id && canvas.read()), [canvas]);

  async function add(kind: NodeKind, content: string, title?: string): Promise<void> {
    const box = freePlace(KINDS[kind].size, camera.centre, canvas.nodes);
    camera.showWhole(await canvas.add({ kind, content, title, ...box }));
  }

  async function edit({ id: nodeId, kind }: CanvasNode): Promise<void> {
    const listed = canvas.nodes.find(({ id }) => id === nodeId);
    setEditing({ kind, node: kind === "html" ? (await call("get_canvas_node", { nodeId })).node : listed });
  }

  async function remove(nodeId: string): Promise<void> {
    camera.element.current?.focus();
    const node = await canvas.remove(nodeId);
    if (!node.unsupported) offerUndo(canvas, node);
  }

  const close = (): void => setEditing(undefined);
  return (
    <>
      {!isGone && canvas.isLoaded && (
        <>
          <AddTools onChoose={(kind) => setEditing({ kind })} />
          <Viewport camera={camera} fit={() => camera.fit(canvas.nodes)}>
            {canvas.nodes.map((node) => (
              <NodeBox
                key={node.id}
                node={node}
                canvas={canvas}
                camera={camera}
                onEdit={() => edit(node)}
                onDelete={() => (node.unsupported ? setDoomed(node) : remove(node.id))}
              />
            ))}
          </Viewport>
          {canvas.nodes.length === 0 && (
            <div class="canvas-hint">
              <EmptyState
                icon={Shapes}
                title="An empty canvas"
                text="Add a note, a card or a page from the bar below."
              />
            </div>
          )}
        </>
      )}
      {!isGone && <LoadFailure error={canvas.error.value} reload={() => canvas.read()} />}
      {editing?.kind === "card" && <CardPicker boardId={boardId} onAdd={(id) => add("card", id)} onClose={close} />}
      {editing && editing.kind !== "card" && (
        <NodeEditor
          canvas={canvas}
          kind={editing.kind}
          node={editing.node}
          onAdd={(content, title) => add(editing.kind, content, title)}
          onClose={close}
        />
      )}
      {doomed && (
        <Confirm
          title={`Remove “${nameOf(doomed)}”?`}
          text="Nudge would not accept this content again, so there is no Undo. To keep it, edit it and copy the text."
          act="Remove for good"
          onConfirm={() => remove(doomed.id)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </>
  );
}

function AddTools({ onChoose }: { onChoose: (kind: NodeKind) => void }): VNode {
  return (
    <div class="canvas-tools canvas-add">
      {Object.entries(KINDS).map(([kind, { icon, add, short }]) => (
        <Button key={kind} look="quiet" icon={icon} label={add} onPress={() => onChoose(kind as NodeKind)}>
          {short}
        </Button>
      ))}
    </div>
  );
}

function offerUndo(canvas: OpenCanvas, node: CanvasNode): void {
  async function undo(): Promise<void> {
    await canvas.add({ kind: node.kind, content: node.content ?? "", title: node.title || undefined, ...boxOf(node) });
    dismissToast(node.id);
  }
  const action = (
    <Button small onPress={undo}>
      Undo
    </Button>
  );
  showToast({ id: node.id, tone: "neutral", text: `Removed “${nameOf(node)}” from the canvas.`, action });
}
