// What the user has chosen in the Read view.
import { computed } from "@preact/signals";
import type { Query } from "../../wasm.ts";
import { reading, redraw } from "../pad/drawing.ts";
import { chosen, type Options, type Readers, state, update } from "../state.ts";

export function adjust(change: Partial<Readers>): void {
  update({ read: { ...state.peek().read, ...change } });
}

/** A reader's options as text, which changes only when they do. All readers use the features ticked for the data. */
export function optionsKey(method: string): string {
  return JSON.stringify({ ...chosen("read").options[method], method, without: chosen("options").without });
}

export function setOptions(options: Options): void {
  adjust({ options: { ...state.peek().read.options, [options.method]: { ...options, without: undefined } } });
}

/** Reads something other than the drawing, which must then leave the pad. */
export function ask(query: Readers["query"]): void {
  if (reading.peek().counts.length) redraw({});
  adjust({ query });
}

export const drawn = computed((): Query | undefined =>
  reading.value.counts.length ? { kind: "counts", counts: reading.value.counts } : undefined,
);
