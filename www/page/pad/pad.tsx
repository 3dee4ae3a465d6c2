import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { chosen, type Stroke, state, update } from "../state.ts";

const SIDE = 256;
const GRID = Array.from({ length: 7 }, (_, line) => `M${32 * (line + 1)} 0v${SIDE}M0 ${32 * (line + 1)}h${SIDE}`).join(
  "",
);

function pointOf(event: PointerEvent, pad: Element): Stroke[number] {
  const box = pad.getBoundingClientRect();
  return [
    Math.round(((event.clientX - box.left) / box.width) * SIDE),
    Math.round(((event.clientY - box.top) / box.height) * SIDE),
  ];
}

export function Pad(): JSX.Element {
  const strokes = chosen("strokes");
  const pointer = useRef<number>(undefined);
  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || pointer.current !== undefined) return;
    const pad = event.currentTarget as Element;
    pad.setPointerCapture(event.pointerId);
    pointer.current = event.pointerId;
    update({ strokes: [...state.peek().strokes, [pointOf(event, pad)]] });
  };
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== pointer.current) return;
    const all = state.peek().strokes;
    update({ strokes: [...all.slice(0, -1), [...(all.at(-1) ?? []), pointOf(event, event.currentTarget as Element)]] });
  };
  const lift = (event: PointerEvent): void => {
    if (event.pointerId === pointer.current) pointer.current = undefined;
  };
  return (
    <div
      class="pad"
      role="application"
      aria-label="Drawing pad"
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      <svg viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
        <path class="pad-grid" d={GRID} />
        <path class="pad-ink" d={strokes.map((stroke) => `M${stroke.join("L")}h0`).join("")} />
      </svg>
      {strokes.length === 0 && <span class="pad-invitation">Draw a digit here</span>}
    </div>
  );
}
