import { nested, pad, range } from "./inputs.ts";
import { compare, heading, timed } from "./measure.ts";
import { npmPeer } from "./peers.ts";

interface MlKmeans {
  kmeans(rows: number[][], k: number, options: object): unknown;
}

export function kmeans(): void {
  const ml = npmPeer<MlKmeans>("ml-kmeans", "6");
  heading("k-means, from the same start until no row changes cluster");
  for (const [name, k] of [
    ["digits", 10],
    ["letters", 26],
  ] as const) {
    const data = pad.sample(name);
    const rows = nested(data);
    compare(`k = ${k}`, name, () => pad.cluster(data, { method: "kmeans", init: range(k), scale: "none" }), {
      "ml-kmeans": timed(() =>
        ml.kmeans(rows, k, { initialization: rows.slice(0, k), maxIterations: 300, tolerance: 0 }),
      ),
    });
  }
}
