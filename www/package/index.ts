import { type Core, loadCore } from "../core.ts";
import { finish } from "../engine/jobs.ts";
import { Rows, score, Trained } from "../wasm.ts";
import type { Clusterpad, Model } from "./api.js";
import { checked, dataOf, numbered, rowsOf, using } from "./rows.ts";

import { readTable, toData } from "./tables.ts";

let loading: Promise<Core> | undefined;

/** Its memory in the core is freed when the model is garbage collected. */
function modelOf(trained: Trained): Model {
  const names = trained.names();
  return {
    notes: trained.notes(),
    predict(data) {
      const { classes, ...rest } = using(rowsOf(data), (rows) =>
        finish<{ classes: Int32Array; measurements?: Int32Array }>(trained.predict(rows)),
      );
      return { labels: Array.from(classes, (number) => names[number] ?? ""), ...rest };
    },
  };
}

export async function load(): Promise<Clusterpad> {
  loading ??= loadCore();
  const { pads } = await loading;
  return {
    sample: (name) => using(Rows.sample(String(name)), dataOf),
    readTable,
    toData,
    cluster: (data, options) => using(rowsOf(data), (rows) => finish(rows.cluster(options))),
    score: (labels, classes) => score(checked(labels), ...numbered(classes)),
    silhouette: (data, labels, options = {}) =>
      using(rowsOf(data), (rows) => finish(rows.silhouette(checked(labels), options))),
    map: (data, options) => ({
      values: using(rowsOf(data), (rows) => finish<Float32Array>(rows.map(options))),
      columns: 2,
      classes: data.classes,
    }),
    train(data, options) {
      if (!data?.classes) throw new Error("Training needs data.classes, with one class per row.");
      const classes = numbered(data.classes);
      return modelOf(using(rowsOf(data).withClasses(...classes), (rows) => finish(Trained.train(rows, options))));
    },
    reader(alphabet) {
      if (!Object.hasOwn(pads, alphabet)) {
        throw new Error(`The alphabet is “${alphabet}”, but must be “${Object.keys(pads).join("” or “")}”.`);
      }
      return { read: (strokes) => ({ label: pads[alphabet].read(strokes).label ?? null }) };
    },
  };
}
