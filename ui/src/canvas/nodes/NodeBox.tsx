import "./NodeBox.css";
import { Pencil, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CanvasNode, NodeKind } from "../../api/types";
import { Button } from "../../design/Button";
import { announce, attempt } from "../../design/notices";
import { Markdown } from "../../markdown/Markdown";
import type { OpenCanvas } from "../OpenCanvas";
import type { Camera } from "../view/Camera";
import { arrowStep, type Box, moved, resized } from "../view/geometry";
import { followDrag } from "../view/gestures";
import { CanvaBody } from "./CanvaBody";
import { CardBody } from "./CardBody";
import { HtmlBody } from "./HtmlBody";
import { KINDS, nameOf } from "./kinds";
import { nodeDraft } from "./nodeDraft";

const KEY_STEP = 20;

const BODIES: Record<NodeKind, (props: { node: CanvasNode }) => VNode | null> = {
  note: NoteBody,
  card: CardBody,
  html: HtmlBody,
  canva: CanvaBody,
};

interface NodeBoxProps {
  node: CanvasNode;
  canvas: OpenCanvas;
  camera: Camera;
  onEdit: () => unknown;
  onDelete: () => unknown;
}

export function NodeBox({ node, canvas, camera, onEdit, onDelete }: NodeBoxProps): VNode {
  const [dragged, setDragged] = useState<Box>();
  const { x, y, width, height } = dragged ?? node;
  const { icon: Icon } = KINDS[node.kind];
  const Body = BODIES[node.kind];
  const name = nameOf(node);
  const isEditable = node.kind !== "card";
  const place = (box: Box): Promise<void> => attempt(() => canvas.place(node.id, box));

  function drag(event: PointerEvent, change: typeof moved): void {
    if (event.button !== 0) return;
    const { zoom } = camera.view.peek();
    let box: Box | undefined;
    followDrag(
      event,
      (by) => {
        box = change(node, { x: by.x / zoom, y: by.y / zoom });
        setDragged(box);
      },
      (dropped) => {
        if (dropped && box) void place(box);
        setDragged(undefined);
      },
    );
  }

  function onKeyDown(event: KeyboardEvent, change: typeof moved): void {
    const step = arrowStep(event.key, KEY_STEP);
    if (step) {
      // Keys can come faster than the page is redrawn.
      const box = change(canvas.nodes.find(({ id }) => id === node.id) ?? node, step);
      void place(box);
      camera.show(box);
      announce(`At ${box.x}, ${box.y}. Size ${box.width} by ${box.height}.`);
    } else if (event.key === "Delete" || event.key === "Backspace") void attempt(onDelete);
    else if (event.key === "Enter" && isEditable) void attempt(onEdit);
    else return;
    event.preventDefault();
  }

  return (
    <article
      class="canvas-node"
      data-kind={node.kind}
      aria-label={name}
      style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
      onFocusIn={({ target }) => (target as Element).matches(":focus-visible") && camera.show(node)}
    >
      <div class="canvas-node-bar">
        <button
          type="button"
          class="canvas-node-grip row grow"
          aria-label={`Move ${name}`}
          aria-description="Arrow keys move it, and resize it with Shift. Delete removes it."
          onPointerDown={(event) => drag(event, moved)}
          onKeyDown={(event) => onKeyDown(event, event.shiftKey ? resized : moved)}
          onDblClick={() => isEditable && attempt(onEdit)}
        >
          <Icon />
          <span class="one-line">{node.kind === "card" ? KINDS.card.name : name}</span>
        </button>
        {isEditable && nodeDraft(node.id).value && <span class="soft">Draft</span>}
        {isEditable && <Button look="quiet" small icon={Pencil} label={`Edit ${name}`} onPress={onEdit} />}
        <Button look="quiet" small icon={Trash2} label={`Remove ${name}`} onPress={onDelete} />
      </div>
      <Body node={node} />
      <button
        type="button"
        class="canvas-node-corner"
        aria-label={`Resize ${name}`}
        aria-description="Arrow keys resize it."
        onPointerDown={(event) => drag(event, resized)}
        onKeyDown={(event) => onKeyDown(event, resized)}
      />
    </article>
  );
}

function NoteBody({ node }: { node: CanvasNode }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long note scrolls, also by keyboard.
    <div class="canvas-node-text" tabIndex={0}>
      <Markdown text={node.content ?? ""} />
    </div>
  );
}
