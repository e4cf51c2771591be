import { type Camera, ZOOM_STEP } from "./Camera";
import { arrowStep, type Point } from "./geometry";

const KEY_PAN = 60;
const LINE_PIXELS = 16;
const WHEEL_ZOOM = { perPixel: 0.01, mostPixels: 25 };

/** Pans and zooms by mouse, wheel, fingers and keys until the returned function is called. */
export function watchGestures(element: HTMLElement, camera: Camera, fit: () => void): () => void {
  const pointers = new Map<number, Point>();

  function onPointerDown(event: PointerEvent): void {
    // Inside a node a mouse selects text, while a finger still pans.
    const ownUse = event.pointerType === "touch" ? "a, button" : ".canvas-node";
    if (event.button > 1 || (event.target as Element).closest(ownUse)) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  function onPointerMove({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const last = pointers.get(pointerId);
    if (!last) return;
    pointers.set(pointerId, { x, y });
    camera.pan({ x: (x - last.x) / pointers.size, y: (y - last.y) / pointers.size });
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return;
    const apart = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    camera.zoom(apart({ x, y }) / apart(last), { x: (x + other.x) / 2, y: (y + other.y) / 2 });
  }

  function onWheel(event: WheelEvent): void {
    // A pinch on a trackpad arrives as the wheel with Ctrl.
    const zooms = event.ctrlKey || event.metaKey;
    const text = (event.target as Element).closest(".canvas-node-text");
    if (!zooms && text && text.scrollHeight > text.clientHeight) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    if (zooms) {
      const pixels = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY * unit), WHEEL_ZOOM.mostPixels);
      camera.zoom(Math.exp(-pixels * WHEEL_ZOOM.perPixel), { x: event.clientX, y: event.clientY });
    } else {
      camera.pan({ x: -event.deltaX * unit, y: -event.deltaY * unit });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = event.target === element && arrowStep(event.key, -KEY_PAN);
    if (step) camera.pan(step);
    else if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
    else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") fit();
    else return;
    event.preventDefault();
  }

  const watching = new AbortController();
  const options = { signal: watching.signal, passive: false };
  const release = ({ pointerId }: PointerEvent): boolean => pointers.delete(pointerId);
  element.addEventListener("pointerdown", onPointerDown, options);
  element.addEventListener("pointermove", onPointerMove, options);
  element.addEventListener("pointerup", release, options);
  element.addEventListener("pointercancel", release, options);
  element.addEventListener("wheel", onWheel, options);
  element.addEventListener("keydown", onKeyDown, options);
  return () => watching.abort();
}

/** Reports how far a pressed pointer has gone, until it is let go or the browser takes it away. */
export function followDrag(start: PointerEvent, onMove: (by: Point) => void, onEnd: (dropped: boolean) => void): void {
  const handle = start.currentTarget as HTMLElement;
  const dragging = new AbortController();
  const listen = (type: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void): void =>
    handle.addEventListener(type, (event) => event.pointerId === start.pointerId && act(event), dragging);

  function end({ type }: PointerEvent): void {
    dragging.abort();
    onEnd(type === "pointerup");
  }

  handle.setPointerCapture(start.pointerId);
  listen("pointermove", ({ clientX, clientY }) => onMove({ x: clientX - start.clientX, y: clientY - start.clientY }));
  listen("pointerup", end);
  listen("pointercancel", end);
}
