// Changing the data.
import { type AlphabetSource, type Doc, LANDING, type NamedSource, showsResult } from "../document.ts";
import { forDistances, optionsFor, withoutPickedRows } from "../options.ts";
import type { Edit } from "../store.ts";
import { setSubset } from "./run.ts";

/** Samples that are made for one method. */
const MADE_FOR: Record<string, string> = { ten: "kmeans", towns: "spheres", cars: "agglomerative" };

function methodFor({ options, methodChosen, parts }: Doc, source: NamedSource): string {
  if (methodChosen || parts.method) return options.method;
  if (source.kind === "alphabet") return "agglomerative";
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
  // These two are chosen for one table's columns.
  const distance = ["gower", "correlation"].includes(String(earlier.distance)) ? undefined : earlier.distance;
  const options = optionsFor(method, { ...usual, method, distance, seed: earlier.seed }, source);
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
    // A file that is opened again has often only been corrected.
    names: source.kind === "table" && source.name === document.source.name ? document.names : [],
    tab: showsResult(document.tab) ? "map" : document.tab,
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
  const source: NamedSource = name === LANDING.source.name ? LANDING.source : { kind: "sample", name };
  const apply = (document: Doc): Partial<Doc> => {
    const isOpen = document.source.kind === "sample" && document.source.name === name;
    return {
      ...(isOpen ? { alphabet: alphabetOf(source) ?? document.alphabet } : freshFor(document, source)),
      step: 0,
    };
  };
  return { name: "open a sample", plays: true, restarts: true, apply };
}

/** Makes the taught characters the data, with the way to teach more at hand. */
export function openAlphabet(source: AlphabetSource): Edit {
  const apply = (document: Doc): Partial<Doc> => ({
    ...(document.source.kind === "alphabet" ? {} : freshFor(document, source)),
    folds: { ...document.folds, teach: true },
  });
  return { name: "open your alphabet", restarts: true, apply };
}

/** Keeps up with the taught characters. Rows and classes that were picked by their numbers would now be others. */
export function followAlphabet(source: AlphabetSource): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const old = document.source;
    if (old.kind !== "alphabet" || old.edition === source.edition) return {};
    const { options, read, ...fresh } = { ...document, ...setSubset({}).apply(document) };
    const readers = Object.entries(read.options).map(([method, own]) => [method, withoutPickedRows(own)]);
    const k = Math.max(1, source.symbols);
    return {
      ...fresh,
      source,
      options: options.k === Math.max(1, old.symbols) ? { ...options, k } : options,
      read: { ...read, options: Object.fromEntries(readers) },
    };
  };
  return { apply };
}

/** Gives the work on a file that was lost its file again. */
export function rejoin(source: NamedSource): Edit {
  return { apply: () => ({ source }) };
}
