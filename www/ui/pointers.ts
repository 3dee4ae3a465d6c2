// Looking around the map by mouse, finger and keyboard.
import type { Painter } from "./painter.ts";

export type Point = [x: number, y: number];

/** What a press goes on to do as it moves and when it ends. */
export interface Drag {
  move(to: Point, from: Point): void;
  end?(at: Point): void;
  abandon?(): void;
}

/** In the element's own pixels, which slides scale. */
export function positionOf(event: MouseEvent): Point {
  const element = event.currentTarget as HTMLElement;
  const box = element.getBoundingClientRect();
  const scale = Math.abs(box.width - element.offsetWidth) < 1 ? 1 : box.width / element.offsetWidth;
  return [(event.clientX - box.left) / scale, (event.clientY - box.top) / scale];
}

export function zoomCentre(painter: Painter, factor: number): void {
  const { width = 0, height = 0 } = painter.look ?? {};
  painter.change((map) => map.zoom(factor, width / 2, height / 2));
}

export function lookAround(painter: Painter, turns: boolean): Drag {
  return {
    move: ([x, y], [fromX, fromY]) => painter.change((map) => map[turns ? "turn" : "pan"](x - fromX, y - fromY)),
  };
}

/** Where the page or its host can scroll, the plain wheel is left to do that. */
function zoomByWheel(painter: Painter, event: WheelEvent): void {
  const isGuest = window.parent !== window || (event.currentTarget as Node).getRootNode() !== document;
  const scrolls = isGuest || document.documentElement.scrollHeight > innerHeight + 1;
  if (scrolls && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  painter.change((map) => map.zoom(Math.exp(-Math.max(-100, Math.min(100, pixels)) / 400), ...positionOf(event)));
}

/** What every map's canvas does with pointers. `begin` decides what a press starts. */
export function pointerHandlers(
  pointers: Pointers,
  begin: (at: Point, event: PointerEvent) => Drag | undefined,
): Record<string, (event: never) => void> {
  return {
    onWheel: (event: WheelEvent) => zoomByWheel(pointers.painter, event),
    onPointerDown: (event: PointerEvent) => pointers.press(event, (at) => begin(at, event)),
    onPointerMove: (event: PointerEvent) => pointers.move(event),
    onPointerUp: (event: PointerEvent) => pointers.release(event),
    onPointerCancel: (event: PointerEvent) => pointers.release(event),
  };
}

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** One pointer drags; two pinch and pan. */
export class Pointers {
  readonly #down = new Map<number, Point>();
  #drag?: Drag;

  constructor(readonly painter: Painter) {}

  get busy(): boolean {
    return this.#down.size > 0;
  }

  press(event: PointerEvent, begin: (at: Point) => Drag | undefined): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, positionOf(event));
    this.#drag?.abandon?.();
    this.#drag = this.#down.size === 1 ? begin(positionOf(event)) : undefined;
  }

  move(event: PointerEvent): void {
    const [from, to] = [this.#down.get(event.pointerId), positionOf(event)];
    if (!from) return;
    this.#down.set(event.pointerId, to);
    this.#drag?.move(to, from);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    const apart = ([x, y]: Point): number => Math.hypot(x - other[0], y - other[1]) || 1;
    this.painter.change((map) => {
      map.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
      map.zoom(apart(to) / apart(from), (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
    });
  }

  release(event: PointerEvent): void {
    if (!this.#down.delete(event.pointerId)) return;
    if (event.type === "pointerup") this.#drag?.end?.(positionOf(event));
    else this.#drag?.abandon?.();
    this.#drag = undefined;
  }
}
