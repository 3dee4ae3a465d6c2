import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { draw } from "../../store/actions/read.ts";
import type { Drawing } from "../../store/document.ts";
import { ARROWS } from "../../ui/pointers.ts";
import { inkedCells } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { begin, CELL, cellAt, type Gesture, type Point, SIDE, withCells } from "./nibs.ts";

const GRID = Array.from(
  { length: 7 },
  (_, line) => `M${CELL * (line + 1)} 0v${SIDE}M0 ${CELL * (line + 1)}h${SIDE}`,
).join("");

function square(cell: number): string {
  return `M${CELL * (cell % 8)} ${CELL * (cell >> 3)}h${CELL}v${CELL}h${-CELL}z`;
}

/** The cells, each as dark as the ink in it. */
function Shading({ strokes }: Pick<Drawing, "strokes">): JSX.Element {
  return (
    <g class="pad-shading">
      {Array.from(
        inkedCells(strokes, SIDE),
        (shade, cell) => shade > 0 && <path key={cell} d={square(cell)} opacity={shade / 255} />,
      )}
    </g>
  );
}

function Ink({ strokes, cells }: Drawing): JSX.Element {
  return (
    <>
      <path class="pad-cells" d={cells.map(square).join("")} />
      <path class="pad-ink" d={strokes.map((stroke) => (stroke.length ? `M${stroke.join("L")}h0` : "")).join("")} />
    </>
  );
}

/** A drawing in small. */
export function Sketch(drawing: Drawing): JSX.Element {
  return (
    <svg class="glyph sketch" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
      <Ink {...drawing} />
    </svg>
  );
}

function pointOf(event: PointerEvent): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [
    Math.round(((event.clientX - box.left) / box.width) * SIDE),
    Math.round(((event.clientY - box.top) / box.height) * SIDE),
  ];
}

export function Pad(): JSX.Element {
  const { act, chosen, store } = useWorkspace();
  const [strokes, cells] = [chosen("strokes"), chosen("cells")];
  const gesture = useRef<{ pointer: number; apply: Gesture }>(undefined);
  const wanted = chosen("source").kind === "alphabet" ? "symbol" : chosen("alphabet").slice(0, -1);
  const [cursor, setCursor] = useState<number>();
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== gesture.current?.pointer) return;
    act(draw(gesture.current.apply(pointOf(event), store.document.peek()), gesture.current));
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || gesture.current) return;
    // WebKit would select the text that a stroke past the edge runs over.
    event.preventDefault();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    gesture.current = { pointer: event.pointerId, apply: begin(chosen("nib"), store.document.peek(), pointOf(event)) };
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
    if (!arrow || event.shiftKey) act(draw({ cells: withCells(cells, [next], !!arrow || !cells.includes(next)) }));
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
        <Shading strokes={strokes} />
        <path class="pad-grid" d={GRID} />
        <Ink strokes={strokes} cells={cells} />
        <path class="pad-cursor" d={square(cursor ?? 0)} />
      </svg>
      {strokes.length + cells.length === 0 && <span class="pad-invitation">Draw a {wanted} here</span>}
      <span class="unseen" aria-live="polite">
        {cursor !== undefined &&
          `Row ${(cursor >> 3) + 1}, column ${(cursor % 8) + 1}, ${cells.includes(cursor) ? "set" : "clear"}`}
      </span>
    </div>
  );
}
