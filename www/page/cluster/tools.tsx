// What a press in the map does.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Segments } from "../parts/fields.tsx";
import { IconButton } from "../parts/icon.tsx";
import type { Painter } from "../parts/painter.ts";
import { isFree } from "../share/parts.tsx";
import { chosen } from "../state.ts";
import { intervene, perform, undo } from "./changes.ts";
import { type Drag, lookAround, type Point } from "./navigation.ts";
import { entryOf } from "./options.ts";
import { playing, shown } from "./run.ts";
import { selectRows, toggleCluster } from "./selection.ts";

type Tool = "look" | "lasso" | "paint" | "centres" | "spheres";

const TOOLS: Record<Tool, { label: string; hint?: string }> = {
  look: { label: "Look" },
  lasso: { label: "Lasso", hint: "Draw around some rows to select them." },
  paint: { label: "Paint", hint: "Click or drag to add points." },
  centres: { label: "Centres", hint: "Click to add a centre. Drag one to move it, or off the map to remove it." },
  spheres: {
    label: "Spheres",
    hint: "Click to place a sphere. Drag its rim to resize it, its centre to move it, or off the map to remove it.",
  },
};

/** A press that moves less than this many pixels is a click. */
const CLICK = 4;
const BRUSH = 9;

const offered = computed((): string => {
  const { report, info, wanted } = shown.value ?? {};
  const handle = entryOf(wanted?.options.method ?? "")?.handle ?? "none";
  const flat = report?.axes.kind !== "solid";
  const paints = report?.axes.kind === "columns" && !info?.picture && !info?.distances;
  return ["look", "lasso", paints && "paint", flat && handle !== "none" && handle].filter(Boolean).join();
});

const natural = computed((): Tool => {
  const { info, wanted } = shown.value ?? {};
  return info?.rows === 0 ? "paint" : wanted?.options.place === "hand" ? "spheres" : "look";
});

/** The user's choice of tool, and what would have been natural when they made it. */
const picked = signal<[tool: Tool, insteadOf: Tool] | undefined>(undefined);

export const tool = computed((): Tool => {
  const wanted = picked.value?.[1] === natural.value ? picked.value[0] : natural.value;
  return offered.value.includes(wanted) && (isFree("tools") || wanted === natural.value) ? wanted : "look";
});

export function Toolbar(): JSX.Element {
  const choices = (offered.value.split(",") as Tool[]).map((name) => [name, TOOLS[name].label] as const);
  const pick = (name: Tool): void => {
    picked.value = [name, natural.peek()];
  };
  return (
    <div class="row">
      {chosen("changes").length > 0 && <IconButton icon="undo" label="Undo your last change" onClick={undo} />}
      <Segments label="Tool" value={tool.value} choices={choices} onChange={pick} />
    </div>
  );
}

export function Hint(): JSX.Element | null {
  const { hint } = TOOLS[tool.value];
  return hint ? <p class="hint quiet">{hint}</p> : null;
}

function apart([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

function placeAt(painter: Painter, at: Point): Point {
  return [...painter.map.placeAt(...at)] as Point;
}

function look(painter: Painter, start: Point, turns: boolean): Drag {
  const end = (at: Point): void => {
    if (apart(at, start) >= CLICK) return;
    const row = painter.map.point(...at);
    toggleCluster(row === undefined ? undefined : painter.map.labelOf(row));
  };
  return { ...lookAround(painter, turns), end };
}

function tracing(painter: Painter, start: Point, done: (inside: Uint32Array) => void): Required<Drag> {
  const close = (): Uint32Array => painter.change((map) => map.closeTrace());
  const move = (to: Point): void => painter.change((map) => map.trace(...to));
  move(start);
  return { move, end: () => done(close()), abandon: close };
}

function paint(painter: Painter, start: Point): Drag {
  const dots = [start];
  const trail = tracing(painter, start, () =>
    perform({ kind: "paint", places: dots.map((dot) => placeAt(painter, dot)) }),
  );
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

function hold(painter: Painter, start: Point): Drag {
  const prototype = painter.map.markAt(...start);
  const rim = prototype === undefined ? painter.map.rimAt(...start) : undefined;
  if (rim !== undefined) {
    let factor = 1;
    const move = (to: Point): void => {
      factor *= painter.change((map) => map.dragRim(rim, ...to));
    };
    return { move, end: () => perform({ kind: "stretch", prototype: rim, factor }) };
  }
  const end = (at: Point): void => {
    const { width = 0, height = 0 } = painter.look ?? {};
    const outside = at[0] < 0 || at[1] < 0 || at[0] > width || at[1] > height;
    if (!outside) void perform({ kind: "place", prototype, place: placeAt(painter, at) });
    else if (prototype !== undefined) intervene({ kind: "remove", prototype });
  };
  return { move: (to) => prototype !== undefined && painter.change((map) => map.dragMark(prototype, ...to)), end };
}

export function begin(painter: Painter, at: Point, shifted: boolean): Drag {
  if (tool.peek() === "look") return look(painter, at, shown.peek()?.report.axes.kind === "solid" && !shifted);
  if (tool.peek() === "lasso") return tracing(painter, at, selectRows);
  playing.value = false;
  return tool.peek() === "paint" ? paint(painter, at) : hold(painter, at);
}
