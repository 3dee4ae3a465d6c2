// The pad and the readers.
import type { Doc, Drawing, Example, Options } from "../document.ts";
import type { Edit } from "../store.ts";
import { freshFor, openSample } from "./data.ts";

export const DRAW = "draw on the pad";

/** Replaces what is on the pad. The edits of one `gesture` are one step. */
export function draw({ strokes = [], cells = [] }: Partial<Drawing>, gesture?: unknown): Edit {
  const apply = ({ nib, cells: before }: Doc): Partial<Doc> => {
    // Ink would wipe cells, and an eraser has nothing to do on a cleared pad.
    const isUseless = cells.length ? nib === "ink" : nib === "eraser" && !strokes.length && !gesture;
    return { strokes, cells, nib: isUseless ? (before.length + cells.length ? "cells" : "ink") : nib };
  };
  return { name: DRAW, merge: gesture, apply };
}

/** Where the examples are the data, the pad is then free for the next. */
export function teach(taught: Example[], isDrawn = false): Edit {
  const apply = ({ source }: Doc): Partial<Doc> =>
    isDrawn && source.kind === "alphabet" ? { strokes: [], cells: [] } : {};
  return { name: "teach a character", teaching: { taught, forgotten: [] }, apply };
}

export function forget(forgotten: Example[]): Edit {
  return { name: "forget a character", teaching: { taught: [], forgotten }, apply: () => ({}) };
}

/** The bundled digits and capitals go with the pad's alphabet; the user's own data stay. */
export function setAlphabet(alphabet: Doc["alphabet"], { source, parts }: Doc): Edit {
  if (source.kind === "sample" && !parts.data) return openSample(alphabet);
  return { name: "change the alphabet", apply: () => ({ alphabet }) };
}

/** Reads something other than the drawing, which must then leave the pad. That alone is a step to undo. */
export function setQuery(query: Doc["read"]["query"], { strokes, cells }: Drawing): Edit {
  const name = strokes.length + cells.length ? DRAW : undefined;
  return { name, apply: ({ read }) => ({ read: { ...read, query }, strokes: [], cells: [] }) };
}

/** All readers use the features that are ticked for the data, so those are not kept here. */
export function setReaderOptions(options: Options): Edit {
  const own = { [options.method]: { ...options, without: undefined } };
  return {
    name: "change the reader's settings",
    apply: ({ read }) => ({ read: { ...read, options: { ...read.options, ...own } } }),
  };
}

export function setTexts(change: Partial<Pick<Doc["read"], "texts" | "compressor">>): Edit {
  return { name: "change the texts", apply: ({ read }) => ({ read: { ...read, ...change } }) };
}

/** Fu had 60 samples each of three letters, one covariance, and his features in a fixed order. */
export function openFusSetUp(): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const fresh = {
      ...document,
      ...freshFor(document, { kind: "sample", name: "letters", classes: [0, 1, 2], trainingEach: 60 }),
    };
    return { ...fresh, ...setReaderOptions({ method: "sequential", model: "gaussian", order: "given" }).apply(fresh) };
  };
  return { name: "open Fu's set-up", restarts: true, apply };
}
