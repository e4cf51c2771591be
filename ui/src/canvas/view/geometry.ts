export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** A point of the canvas is drawn at `point * zoom + (x, y)`. */
export interface View extends Point {
  zoom: number;
}

const ZOOM = { least: 0.1, most: 3 };
const SMALLEST = { width: 160, height: 100 };
const GAP = 24;

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function boxOf({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}

export function moved(box: Box, by: Point): Box {
  return { ...boxOf(box), x: Math.round(box.x + by.x), y: Math.round(box.y + by.y) };
}

export function resized(box: Box, by: Point): Box {
  return {
    ...boxOf(box),
    width: Math.max(SMALLEST.width, Math.round(box.width + by.x)),
    height: Math.max(SMALLEST.height, Math.round(box.height + by.y)),
  };
}

export function panned(view: View, by: Point): View {
  return { ...view, x: view.x + by.x, y: view.y + by.y };
}

/** What is under `around` stays there. */
export function zoomed(view: View, factor: number, around: Point): View {
  const zoom = clamp(view.zoom * factor, ZOOM.least, ZOOM.most);
  const grown = zoom / view.zoom;
  return { zoom, x: around.x - (around.x - view.x) * grown, y: around.y - (around.y - view.y) * grown };
}

/** The view that shows all of the boxes, at their real size if there is room. */
export function fitted(boxes: Box[], screen: Size): View {
  if (boxes.length === 0) return { x: 0, y: 0, zoom: 1 };
  const left = Math.min(...boxes.map(({ x }) => x));
  const top = Math.min(...boxes.map(({ y }) => y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - left;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - top;
  const zoom = clamp(Math.min((screen.width - 2 * GAP) / width, (screen.height - 6 * GAP) / height), ZOOM.least, 1);
  return {
    zoom,
    x: Math.round(screen.width / 2 - (left + width / 2) * zoom),
    y: Math.round(screen.height / 2 - (top + height / 2) * zoom),
  };
}

/** The least panning that brings a rectangle of the screen inside it. One that is too large shows its top left. */
export function panToShow(box: Box, screen: Size): Point {
  const along = (start: number, length: number, room: number): number =>
    Math.max(GAP - start, Math.min(0, room - GAP - start - length));
  return { x: along(box.x, box.width, screen.width), y: along(box.y, box.height, screen.height) };
}

/** A box centred on a point, or the first place to its right that covers no other. */
export function freePlace(size: Size, centre: Point, taken: Box[]): Box {
  const box = moved({ ...centre, ...size }, { x: -size.width / 2, y: -size.height / 2 });
  for (const other of taken.toSorted((a, b) => a.x - b.x)) {
    const level = other.y < box.y + box.height && box.y < other.y + other.height;
    if (level && other.x < box.x + box.width && box.x < other.x + other.width) box.x = other.x + other.width + GAP;
  }
  return box;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function arrowStep(key: string, length: number): Point | undefined {
  const arrow = ARROWS[key];
  return arrow && { x: arrow.x * length, y: arrow.y * length };
}
