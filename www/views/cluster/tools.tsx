// What a press in the map does.

import type { JSX } from "preact";
import { Segments } from "../../ui/fields.tsx";
import type { Painter } from "../../ui/painter.ts";
import { type Drag, lookAround, type Point } from "../../ui/pointers.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Tool } from "../../workspace/tools.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const TOOLS: Record<Tool, { label: string; hint?: string }> = {
  look: { label: "Look" },
  lasso: { label: "Lasso", hint: "Draw around some rows to select them." },
  paint: { label: "Paint", hint: "Click or drag to add points." },
  centres: { label: "Centres", hint: "Click to add a centre. Drag one to move it, or off the map to remove it." },
  rows: { label: "Move", hint: "Drag a cluster elsewhere, and the net follows it." },
  spheres: {
    label: "Spheres",
    hint: "Click to place a sphere. Drag its rim to resize it, and its centre to move or remove it.",
  },
};

/** A press that moves less than this many pixels is a click. */
const CLICK = 4;
const BRUSH = 9;

export function Toolbar(): JSX.Element {
  const { tools } = useWorkspace();
  const choices = tools.offered.value.map((name) => [name, TOOLS[name].label] as const);
  return <Segments label="Tool" value={tools.current.value} choices={choices} onChange={(name) => tools.pick(name)} />;
}

export function hintOf({ tools }: Workspace): string | undefined {
  return TOOLS[tools.current.value].hint;
}

function apart([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

export function isClick(start: Point, end: Point): boolean {
  return apart(start, end) < CLICK;
}

function positionAt(painter: Painter, at: Point): Point {
  return [...painter.map.positionAt(...at)] as Point;
}

function look({ selecting }: Workspace, painter: Painter, start: Point, turns: boolean): Drag {
  const end = (at: Point): void => {
    if (!isClick(start, at)) return;
    const row = painter.map.rowAt(...at);
    selecting.toggleCluster(row === undefined ? undefined : painter.map.labelOf(row));
  };
  return { ...lookAround(painter, turns), end };
}

function tracing(painter: Painter, start: Point, done: (inside: Uint32Array) => void): Required<Drag> {
  const close = (): Uint32Array => painter.change((map) => map.closeTrace());
  const move = (to: Point): void => painter.change((map) => map.trace(...to));
  move(start);
  return { move, end: () => done(close()), abandon: close };
}

function paint({ tools }: Workspace, painter: Painter, start: Point): Drag {
  const dots = [start];
  const trail = tracing(painter, start, () => {
    const positions = dots.filter((dot) => painter.map.shows(...dot)).map((dot) => positionAt(painter, dot));
    if (positions.length) void tools.perform({ kind: "paint", positions });
  });
  const scatter = (along: number): number =>
    along + BRUSH * (Math.random() + Math.random() + Math.random() - 1.5) * 1.5;
  const move = (to: Point, from: Point): void => {
    trail.move(to, from);
    const count = Math.ceil(apart(to, from) / 3);
    for (let dot = 1; dot <= count; dot++)
      dots.push([
        scatter(from[0] + ((to[0] - from[0]) * dot) / count),
        scatter(from[1] + ((to[1] - from[1]) * dot) / count),
      ]);
  };
  return { ...trail, move };
}

function carry({ tools }: Workspace, painter: Painter, start: Point): Drag {
  const row = painter.map.rowAt(...start);
  if (row === undefined) return lookAround(painter, false);
  const from = positionAt(painter, start);
  const move = (to: Point, last: Point): void => painter.change((map) => map.dragCluster(row, ...last, ...to));
  return {
    move,
    end: (at) => isClick(start, at) || tools.perform({ kind: "move", row, from, to: positionAt(painter, at) }),
  };
}

function hold({ tools, run, ui }: Workspace, painter: Painter, start: Point): Drag {
  const prototype = painter.map.markAt(...start);
  const rim = prototype === undefined ? painter.map.rimAt(...start) : undefined;
  if (rim !== undefined) {
    let factor = 1;
    const move = (to: Point): void => {
      factor *= painter.change((map) => map.dragRim(rim, ...to));
    };
    return { move, end: () => tools.perform({ kind: "stretch", prototype: rim, factor }) };
  }
  const end = (at: Point): void => {
    const { width = 0, height = 0 } = painter.look ?? {};
    const outside = at[0] < 0 || at[1] < 0 || at[0] > width || at[1] > height;
    if (!outside) void tools.perform({ kind: "place", prototype, position: positionAt(painter, at) });
    else if (prototype === undefined) return;
    else if (painter.map.markCount > 1 || tools.current.peek() === "spheres")
      tools.intervene({ kind: "remove", prototype });
    else {
      ui.inform("The last centre stays, since every row needs one.");
      run.retry();
    }
  };
  return { move: (to) => prototype !== undefined && painter.change((map) => map.dragMark(prototype, ...to)), end };
}

export function begin(workspace: Workspace, painter: Painter, at: Point, shifted: boolean): Drag {
  const { tools, run, selecting, taking } = workspace;
  if (taking.wantsClick.peek()) {
    const end = (to: Point): unknown =>
      isClick(at, to) && taking.answer({ kind: "click", at: [...painter.map.valuesAt(...to)] as Point });
    return { ...lookAround(painter, false), end };
  }
  const tool = tools.current.peek();
  if (tool === "look") return look(workspace, painter, at, run.shown.peek()?.report.axes.kind === "solid" && !shifted);
  if (tool === "lasso") return tracing(painter, at, (rows) => selecting.selectRows(rows));
  tools.begin();
  return { paint, rows: carry, centres: hold, spheres: hold }[tool](workspace, painter, at);
}
