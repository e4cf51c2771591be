import "./Viewport.css";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../design/Button";
import { type Camera, ZOOM_STEP } from "./Camera";
import { watchGestures } from "./gestures";

interface ViewportProps {
  camera: Camera;
  fit: () => void;
  children: ComponentChildren;
}

export function Viewport({ camera, fit, children }: ViewportProps): VNode {
  const { x, y, zoom } = camera.view.value;
  const percent = `${Math.round(zoom * 100)}%`;
  useLayoutEffect(() => {
    fit();
    return camera.element.current ? watchGestures(camera.element.current, camera, fit) : undefined;
  }, [camera]);

  return (
    <>
      <section
        ref={camera.element}
        class="viewport"
        aria-label="Canvas"
        aria-description="Arrow keys pan. Plus and minus zoom, and 0 shows everything."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: like a scrolling area, it takes the keys that pan it.
        tabIndex={0}
        style={{ backgroundPosition: `${x}px ${y}px` }}
      >
        <div class="viewport-plane" style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})` }}>
          {children}
        </div>
      </section>
      <div class="canvas-tools viewport-zoom">
        <Button look="quiet" small icon={Minus} label="Zoom out" onPress={() => camera.zoom(1 / ZOOM_STEP)} />
        <Button look="quiet" small label={`Zoom is ${percent}. Reset`} onPress={() => camera.zoom(1 / zoom)}>
          {percent}
        </Button>
        <Button look="quiet" small icon={Plus} label="Zoom in" onPress={() => camera.zoom(ZOOM_STEP)} />
        <Button look="quiet" small icon={Maximize} label="Show everything" onPress={fit} />
      </div>
    </>
  );
}
