import "../package/core.mjs";
import { Store } from "../../www/store/store.ts";

export const TABLE = { kind: "table", name: "own.csv", file: "1-1" };

export function storeAfter(...edits) {
  const store = new Store();
  for (const edit of edits) store.apply(edit);
  return store;
}

export const after = (...edits) => storeAfter(...edits).document.value;

export const painted = (step, ...values) => ({ step, action: { kind: "rows", values } });

/** As much of a `DataInfo` as edits look at. */
export function info(features, more) {
  return { rows: 9, features, means: features.map(() => 5), classes: [], logarithms: [], distances: false, ...more };
}

/** A Storage that takes so many characters. */
export function storage(quota = Number.POSITIVE_INFINITY) {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, text) {
      if (text.length > quota) throw new Error("Full.");
      items.set(key, text);
    },
  };
}
