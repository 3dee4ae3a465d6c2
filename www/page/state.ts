// Everything that the user has chosen, as one plain value.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import * as v from "valibot";
import type { Alphabet } from "../core.ts";
import type { Source } from "../engine/source.ts";
import type { Axes, Change, Query, Text } from "../wasm.ts";
import { Whole } from "./share/format.ts";

export type Options = { method: string } & Record<string, unknown>;
export type Stroke = [x: number, y: number][];

export type Measure = "eval12" | "purity" | "ari" | "nmi" | "silhouette";

export interface Comparison {
  tab: "pair" | "grid" | "features" | "thesis";
  /** The run beside that of `options`. */
  rival: Options;
  methods: string[];
  distances: string[];
  /** Empty for a few around the chosen k. */
  ks: number[];
  seeds: number;
  /** By default, the score that leads for the data. */
  measure?: Measure;
}

export interface Readers {
  /** The reader whose reasons are shown, or "texts". */
  open: string;
  /** The options of those readers that are not at their defaults. */
  options: Record<string, Options>;
  /** What is read while the pad is empty. */
  query: Exclude<Query, { kind: "counts" }>;
  /** The user's own texts, in place of the example. */
  texts: Text[] | null;
}

export interface State {
  /** Folders that the user has opened or closed, by title. */
  folds: Record<string, boolean>;
  parts: Record<string, "locked" | "hidden">;
  present: boolean;
  /** A shipped lesson by its name, or another by its text. */
  lesson: { name?: string; markdown?: string; step: number } | null;
  /** The Markdown of a lesson that is being written. */
  draft: string | null;
  view: "cluster" | "read" | "compare";
  read: Readers;
  alphabet: Alphabet;
  /** Cells of the pad that are set by hand, in place of strokes. */
  cells: number[];
  compare: Comparison;
  source: Source;
  options: Options;
  changes: Change[];
  /** null is the last step. */
  step: number | null;
  axes: Axes;
  colour: "auto" | "cluster" | "class";
  strokes: Stroke[];
}

export const LANDING = v.parse(Whole, { options: { method: "growing-gas", space: "map", maxNodes: 60 } }) as State;

export const state = signal<State>(LANDING);

export function update(change: Partial<State>): void {
  state.value = { ...state.peek(), ...change };
}

const fields = new Map<keyof State, ReadonlySignal<unknown>>();

/** One field, read so that a component is not redrawn when the others change. */
export function chosen<K extends keyof State>(key: K): State[K] {
  if (!fields.has(key))
    fields.set(
      key,
      computed(() => state.value[key]),
    );
  return fields.get(key)?.value as State[K];
}
