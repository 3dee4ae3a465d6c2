// Clusterings, whole and step by step.
import type { ClusterOptions } from "../../build/options.js";
import { finish } from "../engine/jobs.ts";
import { RunHandle } from "../wasm.ts";
import type { Clustering, Data, Run } from "./api.js";
import { rowsOf, using } from "./rows.ts";

/** As the core gives it, with its tables as bare values. */
type Found = Omit<Clustering, "centres" | "probabilities"> & { centres?: Float64Array; probabilities?: Float32Array };

function shaped({ centres, probabilities, ...rest }: Found, { columns, features }: Data): Clustering {
  return {
    ...rest,
    centres: centres && { values: centres, columns, ...(features && { features }) },
    probabilities: probabilities && { values: probabilities, columns: rest.count },
  };
}

export function cluster(data: Data, options: ClusterOptions): Clustering {
  return shaped(
    using(rowsOf(data), (rows) => finish<Found>(rows.cluster(options))),
    data,
  );
}

/** The core's memory is freed only between events, which a loop never reaches. So only the last few runs stay there. */
const MOST_RESIDENT = 4;
const resident = new Map<symbol, RunHandle>();

export function run(given: Data, options: ClusterOptions): Run {
  const key = Symbol();
  let [data, settings] = [given, options];
  const recorded = (): RunHandle => {
    const handle = resident.get(key) ?? using(rowsOf(data), (rows) => new RunHandle(rows, settings));
    resident.delete(key);
    resident.set(key, handle);
    for (const [old, evicted] of [...resident].slice(0, -MOST_RESIDENT)) {
      evicted.free();
      resident.delete(old);
    }
    return handle;
  };
  const { steps } = recorded();
  [data, settings] = structuredClone([{ ...given, classes: undefined }, options]);
  return {
    steps,
    at: (step) => ({ ...shaped(recorded().at(step), data), sentence: recorded().sentence(step) }),
    svg: (step, figure = "map") => recorded().svg(step, String(figure)),
  };
}
