// What each tool does to the drawing.
import type { Doc, Drawing } from "../../store/document.ts";
import { cellsBetween } from "../../wasm.ts";

type Stroke = Drawing["strokes"][number];
export type Point = Stroke[number];
export type Gesture = (point: Point, now: Drawing) => Partial<Drawing>;

export const SIDE = 256;
export const CELL = SIDE / 8;
const ERASER = 16;

export function cellAt(x: number, y: number): number {
  const clamped = (along: number): number => Math.max(0, Math.min(7, Math.floor(along)));
  return 8 * clamped(y) + clamped(x);
}

export function withCells(cells: number[], some: number[], on: boolean): number[] {
  return [...cells.filter((cell) => !some.includes(cell)), ...(on ? some : [])].sort((a, b) => a - b);
}

/** A quick line has few points, so more are put between them. */
function dense(stroke: Stroke): Stroke {
  return stroke.flatMap(([toX, toY], index): Stroke => {
    const [fromX, fromY] = stroke[index - 1] ?? [toX, toY];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / 8) || 1;
    return Array.from({ length: steps }, (_, step) => [
      Math.round(fromX + ((toX - fromX) * (step + 1)) / steps),
      Math.round(fromY + ((toY - fromY) * (step + 1)) / steps),
    ]);
  });
}

/** What is left of a stroke around the eraser's path. */
function erased(stroke: Stroke, path: Stroke): Stroke[] {
  const parts: Stroke[] = [[]];
  for (const point of dense(stroke)) {
    if (path.some(([x, y]) => Math.hypot(point[0] - x, point[1] - y) < ERASER)) parts.push([]);
    else parts.at(-1)?.push(point);
  }
  return parts.length === 1 ? [stroke] : parts.filter((part) => part.length > 1);
}

/** Starts a gesture, and returns what each of its points does. */
export function begin(nib: Doc["nib"], { strokes, cells }: Drawing, start: Point): Gesture {
  const cellOf = ([x, y]: Point): number => cellAt(x / CELL, y / CELL);
  const stroke: Stroke = [];
  return (point, now) => {
    const last = stroke.at(-1) ?? start;
    stroke.push(point);
    if (nib === "ink") return { strokes: [...strokes, [...stroke]] };
    const passed = [...cellsBetween(cellOf(last), cellOf(point))];
    if (nib === "cells") return { cells: withCells(now.cells, passed, !cells.includes(cellOf(start))) };
    return {
      strokes: now.strokes.flatMap((stroke) => erased(stroke, dense([last, point]))),
      cells: withCells(now.cells, passed, false),
    };
  };
}
