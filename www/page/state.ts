// Everything that the user has chosen, as one plain value.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Source } from "../engine/engine.ts";
import type { Axes, Change } from "../wasm.ts";

export type Options = { method: string } & Record<string, unknown>;
export type Stroke = [x: number, y: number][];

export interface State {
  source: Source;
  options: Options;
  changes: Change[];
  /** null is the last step. */
  step: number | null;
  axes: Axes;
  colour: "auto" | "cluster" | "class";
  strokes: Stroke[];
}

export const LANDING: State = {
  source: { kind: "sample", name: "digits" },
  options: { method: "growing-gas" },
  changes: [],
  step: null,
  axes: { kind: "auto" },
  colour: "auto",
  strokes: [],
};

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
