import { type Core, loadCore } from "../core.ts";
import { finish } from "../engine/jobs.ts";
import { Rows, score } from "../wasm.ts";
import type { Clusterpad } from "./api.js";
import { dataOf, isList, numbered, rowsOf, using } from "./rows.ts";

let loading: Promise<Core> | undefined;

export async function load(): Promise<Clusterpad> {
  loading ??= loadCore();
  const { pads } = await loading;
  return {
    sample: (name) => using(Rows.sample(String(name)), dataOf),
    cluster: (data, options) => using(rowsOf(data), (rows) => finish(rows.cluster(options))),
    score(labels, classes) {
      if (!isList(labels) || !Array.prototype.every.call(labels, Number.isInteger)) {
        throw new Error("labels must be a list with one whole number per row.");
      }
      return score(labels, ...numbered(classes));
    },
    reader(alphabet) {
      if (!Object.hasOwn(pads, alphabet)) {
        throw new Error(`The alphabet is “${alphabet}”, but must be “${Object.keys(pads).join("” or “")}”.`);
      }
      return { read: (strokes) => ({ label: pads[alphabet].read(strokes).label ?? null }) };
    },
  };
}
