// Changing the data.
import { type Doc, LANDING, type NamedSource } from "../document.ts";
import { forDistances, optionsFor } from "../options.ts";
import type { Edit } from "../store.ts";

/** Samples that are made for one method. */
const MADE_FOR: Record<string, string> = { ten: "kmeans", towns: "spheres" };

function methodFor({ options, methodChosen, parts }: Doc, source: NamedSource): string {
  if (methodChosen || parts.method) return options.method;
  return source.kind === "table"
    ? "auto"
    : (source.kind === "sample" && MADE_FOR[source.name]) || LANDING.options.method;
}

function alphabetOf({ kind, name }: NamedSource): Doc["alphabet"] | undefined {
  return kind === "sample" && (name === "digits" || name === "capitals") ? name : undefined;
}

/** A method that a person chose stays, but settings and changes that were about the old data go. */
export function freshFor(document: Doc, source: NamedSource, areDistances = false): Partial<Doc> {
  const [{ options: earlier, compare, read }, method] = [document, methodFor(document, source)];
  const usual = alphabetOf(source) ? LANDING.options : {};
  const options = optionsFor(method, { ...usual, method, distance: earlier.distance, seed: earlier.seed }, source);
  return {
    source,
    options: areDistances ? forDistances(options) : options,
    read: { ...read, options: {}, query: LANDING.read.query },
    alphabet: alphabetOf(source) ?? document.alphabet,
    compare: { ...compare, rival: { method: compare.rival.method }, ks: [], measure: undefined, baseline: undefined },
    changes: [],
    step: null,
    axes: { kind: "auto" },
    colour: "auto",
  };
}

export function openFile(source: NamedSource, areDistances: boolean): Edit {
  return {
    name: `open “${source.name}”`,
    restarts: true,
    apply: (document) => freshFor(document, source, areDistances),
  };
}

/** The sample that is open already only plays again. */
export function openSample(name: string): Edit {
  const source: NamedSource = { kind: "sample", name };
  const apply = (document: Doc): Partial<Doc> => {
    const isOpen = document.source.kind === "sample" && document.source.name === name;
    return {
      ...(isOpen ? { alphabet: alphabetOf(source) ?? document.alphabet } : freshFor(document, source)),
      step: 0,
    };
  };
  return { name: "open a sample", plays: true, restarts: true, apply };
}

/** Gives the work on a file that was lost its file again. */
export function rejoin(source: NamedSource): Edit {
  return { apply: () => ({ source }) };
}
