// What is on the pad, and how it is read.
import { computed, signal } from "@preact/signals";
import { core } from "../services.ts";
import { chosen, type State, state, update } from "../state.ts";
import { taught } from "./taught.ts";

export type Drawing = Pick<State, "strokes" | "cells">;

const MOST_UNDOS = 100;
export const earlier = signal<Drawing[]>([]);

export function currentDrawing(): Drawing {
  const { strokes, cells } = state.peek();
  return { strokes, cells };
}

/** Replaces what is on the pad, in a way that can be undone. */
export function redraw({ strokes = [], cells = [] }: Partial<Drawing>): void {
  earlier.value = [...earlier.peek(), currentDrawing()].slice(-MOST_UNDOS);
  update({ strokes, cells });
}

export function undoDrawing(): void {
  update(earlier.peek().at(-1) ?? {});
  earlier.value = earlier.peek().slice(0, -1);
}

const reader = computed(() => {
  const pad = core.pads[chosen("alphabet")];
  pad.teach(taught.value);
  return { pad };
});

/** Read in the page itself, so that the answer comes within the frame. */
export const reading = computed(() =>
  chosen("cells").length ? reader.value.pad.readCells(chosen("cells")) : reader.value.pad.read(chosen("strokes")),
);
