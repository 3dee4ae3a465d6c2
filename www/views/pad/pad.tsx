import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { draw } from "../../store/actions/read.ts";
import type { Doc, Drawing } from "../../store/document.ts";
import { ARROWS } from "../../ui/pointers.ts";
import { useWorkspace } from "../../workspace/context.ts";

type Nib = Doc["nib"];
type Stroke = Drawing["strokes"][number];
type Point = Stroke[number];

export const SIDE = 256;
const CELL = SIDE / 8;
const ERASER = 16;
const GRID = Array.from(
  { length: 7 },
  (_, line) => `M${CELL * (line + 1)} 0v${SIDE}M0 ${CELL * (line + 1)}h${SIDE}`,
).join("");

function square(cell: number): string {
  return `M${CELL * (cell % 8)} ${CELL * (cell >> 3)}h${CELL}v${CELL}h${-CELL}z`;
}

export function Ink({ strokes, cells }: Drawing): JSX.Element {
  return (
    <>
      <path class="pad-cells" d={cells.map(square).join("")} />
      <path class="pad-ink" d={strokes.map((stroke) => (stroke.length ? `M${stroke.join("L")}h0` : "")).join("")} />
    </>
  );
}

function pointOf(event: PointerEvent): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [
    Math.round(((event.clientX - box.left) / box.width) * SIDE),
    Math.round(((event.clientY - box.top) / box.height) * SIDE),
  ];
}

function cellAt(x: number, y: number): number {
  const clamped = (along: number): number => Math.max(0, Math.min(7, Math.floor(along)));
  return 8 * clamped(y) + clamped(x);
}

function withCell(cells: number[], cell: number, on: boolean): number[] {
  return [...cells.filter((other) => other !== cell), ...(on ? [cell] : [])];
}

/** What is left of a stroke around the eraser. Points are added first, since a quick line has few. */
function erased(stroke: Stroke, [x, y]: Point): Stroke[] {
  const dense = stroke.flatMap(([toX, toY], index): Stroke => {
    const [fromX, fromY] = stroke[index - 1] ?? [toX, toY];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / 8) || 1;
    return Array.from({ length: steps }, (_, step) => [
      Math.round(fromX + ((toX - fromX) * (step + 1)) / steps),
      Math.round(fromY + ((toY - fromY) * (step + 1)) / steps),
    ]);
  });
  const parts: Stroke[] = [[]];
  for (const point of dense) {
    if (Math.hypot(point[0] - x, point[1] - y) < ERASER) parts.push([]);
    else parts.at(-1)?.push(point);
  }
  return parts.length === 1 ? [stroke] : parts.filter((part) => part.length > 1);
}

/** Starts a gesture, and returns what each of its points does. */
function begin(nib: Nib, { strokes, cells }: Drawing, start: Point): (point: Point, now: Drawing) => Partial<Drawing> {
  const cellOf = ([x, y]: Point): number => cellAt(x / CELL, y / CELL);
  const stroke: Stroke = [];
  return (point, now) => {
    stroke.push(point);
    if (nib === "ink") return { strokes: [...strokes, [...stroke]] };
    if (nib === "cells") return { cells: withCell(now.cells, cellOf(point), !cells.includes(cellOf(start))) };
    return {
      strokes: now.strokes.flatMap((stroke) => erased(stroke, point)),
      cells: withCell(now.cells, cellOf(point), false),
    };
  };
}

export function Pad({ nib }: { nib: Nib }): JSX.Element {
  const { act, chosen, store } = useWorkspace();
  const [strokes, cells] = [chosen("strokes"), chosen("cells")];
  const gesture = useRef<{ pointer: number; apply: ReturnType<typeof begin> }>(undefined);
  const [cursor, setCursor] = useState<number>();
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== gesture.current?.pointer) return;
    act(draw(gesture.current.apply(pointOf(event), store.document.peek()), gesture.current));
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || gesture.current) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    gesture.current = { pointer: event.pointerId, apply: begin(nib, store.document.peek(), pointOf(event)) };
    move(event);
  };
  const lift = (event: PointerEvent): void => {
    if (event.pointerId === gesture.current?.pointer) gesture.current = undefined;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [arrow, at] = [ARROWS[event.key], cursor ?? 0];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const next = arrow ? cellAt((at % 8) + arrow[0], (at >> 3) + arrow[1]) : at;
    setCursor(next);
    if (!arrow || event.shiftKey) act(draw({ cells: withCell(cells, next, !!arrow || !cells.includes(next)) }));
  };
  return (
    <div
      class="pad"
      role="application"
      tabIndex={0}
      aria-label="Drawing pad"
      aria-description="Arrow keys move over the 8 by 8 cells. Space sets or clears one, and Shift with an arrow sets them as you go."
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={lift}
      onPointerCancel={lift}
      onKeyDown={onKeyDown}
    >
      <svg viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
        <path class="pad-grid" d={GRID} />
        <Ink strokes={strokes} cells={cells} />
        <path class="pad-cursor" d={square(cursor ?? 0)} />
      </svg>
      {strokes.length + cells.length === 0 && (
        <span class="pad-invitation">Draw a {chosen("alphabet") === "digits" ? "digit" : "capital"} here</span>
      )}
      <span class="unseen" aria-live="polite">
        {cursor !== undefined &&
          `Row ${(cursor >> 3) + 1}, column ${(cursor % 8) + 1}, ${cells.includes(cursor) ? "set" : "clear"}`}
      </span>
    </div>
  );
}
