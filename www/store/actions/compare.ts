import { restarted } from "../../wasm.ts";
import { type Doc, type NamedSource, type Options, same, showsResult } from "../document.ts";
import type { Edit } from "../store.ts";
import { freshFor } from "./data.ts";

export function setComparison(change: Partial<Doc["compare"]>): Edit {
  return { name: "change the comparison", apply: ({ compare }) => ({ compare: { ...compare, ...change } }) };
}

/** Watches one of Compare's runs. Its table, with these `ks`, stays as it is, and so do the added rows. */
export function openCell(source: NamedSource, options: Options, ks?: number[]): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const { compare, changes } = document;
    // The published experiments and the poster are on their samples as they come.
    const isOnOwnRows = !["thesis", "poster"].includes(compare.tab) && same(source, document.source);
    const kept = isOnOwnRows
      ? {
          changes: restarted(changes),
          compare: { ...compare, ks: ks ?? compare.ks, baseline: compare.baseline ?? document.options },
        }
      : freshFor(document, source);
    return {
      ...kept,
      view: "cluster",
      tab: showsResult(document.tab) ? "map" : document.tab,
      options,
      methodChosen: true,
      step: 0,
    };
  };
  return { name: "open a run of the comparison", plays: true, restarts: true, apply };
}
