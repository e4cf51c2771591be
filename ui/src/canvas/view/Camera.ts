import { signal } from "@preact/signals";
import { createRef } from "preact";
import { type Box, fitted, type Point, panned, panToShow, type View, zoomed } from "./geometry";

export const ZOOM_STEP = 1.25;

/** Which part of a canvas is on screen. */
export class Camera {
  readonly element = createRef<HTMLElement>();
  readonly view = signal<View>({ x: 0, y: 0, zoom: 1 });

  private get screen(): DOMRect {
    return this.element.current?.getBoundingClientRect() ?? new DOMRect();
  }

  /** The point of the canvas that is in the middle of the screen. */
  get centre(): Point {
    const { x, y, zoom } = this.view.peek();
    const { width, height } = this.screen;
    return { x: (width / 2 - x) / zoom, y: (height / 2 - y) / zoom };
  }

  pan(by: Point): void {
    this.view.value = panned(this.view.peek(), by);
  }

  /** Around a point of the browser's window; the middle of the screen by default. */
  zoom(factor: number, around?: Point): void {
    const { x, y, width, height } = this.screen;
    const fixed = around ? { x: around.x - x, y: around.y - y } : { x: width / 2, y: height / 2 };
    this.view.value = zoomed(this.view.peek(), factor, fixed);
  }

  fit(boxes: Box[]): void {
    this.view.value = fitted(boxes, this.screen);
  }

  /** Also zooms out, if the screen is too small for it. */
  showWhole(box: Box): void {
    const { zoom } = this.view.peek();
    const { width, height } = this.screen;
    if (box.width * zoom > width || box.height * zoom > height) this.fit([box]);
    else this.show(box);
  }

  show(box: Box): void {
    const { x, y, zoom } = this.view.peek();
    const drawn = { x: box.x * zoom + x, y: box.y * zoom + y, width: box.width * zoom, height: box.height * zoom };
    this.pan(panToShow(drawn, this.screen));
  }
}
