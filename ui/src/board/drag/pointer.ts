// Drag libraries inject style elements, which the page's content security policy refuses.

import { dragging, endDrag } from "./dragging";

/** A finger must rest this long to lift something; before that, moving it scrolls. */
const HOLD_MILLISECONDS = 250;
const SLACK = 6;
const SCROLL = { edge: 40, step: 9 };

export interface Point {
  clientX: number;
  clientY: number;
}

interface Dragged {
  id: string;
  /** Shows where it would land. Called on every frame, and with null when the drag is over. */
  aim: (point: Point | null) => void;
  drop: (point: Point) => void;
}

export function dragByPointer(down: PointerEvent, tile: HTMLElement, dragged: Dragged): void {
  if (down.button !== 0 || dragging.value || (down.target as Element).closest("button, textarea, [popover]")) return;
  const byTouch = down.pointerType === "touch";
  const lists = tile.closest(".lists");
  const listening = new AbortController();
  const { signal } = listening;
  const holding = byTouch ? setTimeout(lift, HOLD_MILLISECONDS) : undefined;
  let point: Point = down;
  let ghost: HTMLElement | undefined;

  function lift(): void {
    const { left, top, width } = tile.getBoundingClientRect();
    ghost = tile.cloneNode(true) as HTMLElement;
    ghost.classList.add("tile-ghost");
    ghost.inert = true;
    Object.assign(ghost.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
    document.body.append(ghost);
    dragging.value = dragged.id;
    track();
  }

  function track(): void {
    if (signal.aborted || !ghost) return;
    ghost.style.translate = `${point.clientX - down.clientX}px ${point.clientY - down.clientY}px`;
    dragged.aim(point);
    scrollNearEdges(lists, point);
    requestAnimationFrame(track);
  }

  function move(event: PointerEvent): void {
    point = event;
    if (ghost || Math.hypot(point.clientX - down.clientX, point.clientY - down.clientY) < SLACK) return;
    if (byTouch) finish();
    else lift();
  }

  function drop(event: PointerEvent): void {
    finish();
    if (!ghost) return;
    ignoreNextClick();
    dragged.drop(event);
  }

  function finish(): void {
    clearTimeout(holding);
    listening.abort();
    ghost?.remove();
    dragged.aim(null);
    endDrag();
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", finish, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(), { signal });
  addEventListener("contextmenu", (event) => (byTouch ? event.preventDefault() : finish()), { signal });
}

export function listAt({ clientX, clientY }: Point): HTMLElement | undefined {
  return document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-list]") ?? undefined;
}

export function scrollNearEdges(element: Element | null | undefined, { clientX, clientY }: Point): void {
  if (!element) return;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const push = (at: number, start: number, end: number): number =>
    SCROLL.step * (Number(at > end - SCROLL.edge) - Number(at < start + SCROLL.edge));
  element.scrollBy(push(clientX, left, right), push(clientY, top, bottom));
}

/** Letting go over the card itself would otherwise open it. */
function ignoreNextClick(): void {
  const ignore = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true, once: true, signal: AbortSignal.timeout(50) });
}
