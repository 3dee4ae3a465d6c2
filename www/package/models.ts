// Trained models. The core's memory is freed only between events, which a loop never reaches. So each model keeps its
// rows on the JavaScript heap, and one that has had to make room in the core is trained again, to the same result.
import type { TrainOptions } from "../../build/options.js";
import { finish } from "../engine/jobs.ts";
import { type DatasetHandle, ModelHandle } from "../wasm.ts";
import type { Data, Model } from "./api.js";
import { numbered, rowsOf, using } from "./rows.ts";

const MOST_BYTES = 2 ** 30;
/** A value is kept in double precision, scaled, and in a search tree. */
const BYTES_PER_VALUE = 24;
const BYTES_PER_MODEL = 2 ** 20;

/** The models that are in the core, the least recently used first. */
const resident = new Map<symbol, { trained: ModelHandle; bytes: number }>();

function evict(key: symbol): void {
  resident.get(key)?.trained.free();
  resident.delete(key);
}

const collected = new FinalizationRegistry(evict);

function makeRoom(bytes: number): void {
  let total = [...resident.values()].reduce((sum, model) => sum + model.bytes, bytes);
  for (const [key, model] of resident) {
    if (total <= MOST_BYTES) return;
    total -= model.bytes;
    evict(key);
  }
}

export function train(given: Data, options: TrainOptions): Model {
  if (!given?.classes) throw new Error("Training needs data.classes, with one class per row.");
  const [key, classes] = [Symbol(), numbered(given.classes)];
  let [data, settings] = [given, options];
  const trained = (): ModelHandle => {
    let model = resident.get(key);
    if (!model) {
      const bytes = BYTES_PER_MODEL + BYTES_PER_VALUE * (data.values?.length ?? 0);
      makeRoom(bytes);
      const start = (rows: DatasetHandle): ModelHandle => finish(ModelHandle.train(rows, settings));
      model = { trained: using(rowsOf(data).withClasses(...classes), start), bytes };
    }
    resident.delete(key);
    resident.set(key, model);
    return model.trained;
  };
  const [names, notes] = [trained().names(), trained().notes()];
  const { features, categories } = given;
  [data, settings] = structuredClone([
    { values: given.values.slice(), columns: given.columns, features, categories },
    options,
  ]);
  const predict: Model["predict"] = (query) => {
    const { classes, ...rest } = using(rowsOf(query), (rows) =>
      finish<{ classes: Int32Array; measurements?: Int32Array }>(trained().predict(rows)),
    );
    return { labels: Array.from(classes, (number) => names[number] ?? ""), ...rest };
  };
  collected.register(predict, key);
  return { notes, predict };
}
