import packedCore from "../../build/core.txt";
import { type Core, loadCore, provideCore } from "../core/core.ts";
import { finish } from "../engine/jobs.ts";
import { DatasetHandle, score } from "../wasm.ts";
import type { Clusterpad, Data, PrincipalComponents } from "./api.js";
import { train } from "./models.ts";
import { checked, dataOf, numbered, rowsOf, using } from "./rows.ts";
import { cluster, run } from "./runs.ts";
import { readTable, toData } from "./tables.ts";

provideCore(packedCore);
let loading: Promise<Core> | undefined;

export async function load(): Promise<Clusterpad> {
  loading ??= loadCore();
  const { pads } = await loading;
  return {
    sample: (name) => using(DatasetHandle.sample(String(name)), dataOf),
    readTable,
    toData,
    cluster,
    run,
    score: (labels, classes) => score(checked(labels), ...numbered(classes)),
    silhouette: (data, labels, options = {}) =>
      using(rowsOf(data), (rows) => finish(rows.silhouette(checked(labels), options))),
    map: (data, options) => {
      const { loadings, ...rest } = using(rowsOf(data), (rows) =>
        finish<Data & { loadings?: Float64Array }>(rows.map(options)),
      );
      const about = { classes: data.classes, ...(data.names && { names: data.names }) };
      const named = loadings && {
        loadings: { values: loadings, columns: rest.columns, ...(data.features && { names: data.features }) },
      };
      return { ...rest, ...about, ...named } as PrincipalComponents;
    },
    train,
    reader(alphabet) {
      if (!Object.hasOwn(pads, alphabet)) {
        throw new Error(`The alphabet is “${alphabet}”, but must be “${Object.keys(pads).join("” or “")}”.`);
      }
      return {
        read: (strokes) => ({ label: pads[alphabet].read(strokes).label ?? null }),
        readCells: (cells) => ({ label: pads[alphabet].readCells(cells).label ?? null }),
      };
    },
  };
}
