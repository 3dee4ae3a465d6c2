import { generated, nested, pad, range, sample } from "./inputs.ts";
import { compare, heading, timedPeer } from "./measure.ts";
import { npmPeer, python, wasmPeers } from "./peers.ts";

interface MlKmeans {
  kmeans(rows: number[][], k: number, options: object): unknown;
}

export function kmeans(): void {
  const ml = npmPeer<MlKmeans>("ml-kmeans", "6");
  heading("k-means, from the same start until no row changes cluster");
  const samples = [sample("iris"), sample("digits"), sample("letters")];
  const letters = sample("letters");
  const others = [
    {
      ...letters,
      name: "letters with fractions",
      values: letters.values.map((value, cell) => value + ((cell * 0.618) % 1)),
    },
    generated("clustered", 1e6, 2, 8),
    generated("uniform", 5e4, 8, 50),
    generated("clustered", 1e5, 32, 100),
    generated("clustered", 5000, 784, 10),
  ];
  for (const data of [...samples, ...others]) {
    const { k, name } = data;
    const compiled = wasmPeers(data);
    const rows = samples.includes(data) ? nested(data) : undefined;
    compare(`k = ${k}`, name, () => pad.cluster(data, { method: "kmeans", init: range(k), scale: "none" }), {
      "scikit-learn": Math.min(...["lloyd", "elkan"].map((algorithm) => python("kmeans", data, { k, algorithm }).ms)),
      "linfa as wasm": rows && timedPeer(() => compiled.kmeans(data.columns, k)),
      "ml-kmeans":
        rows &&
        timedPeer(() => ml.kmeans(rows, k, { initialization: rows.slice(0, k), maxIterations: 300, tolerance: 1e-12 })),
    });
  }
  for (const data of samples.slice(1)) {
    for (const distance of ["manhattan", "cosine"] as const) {
      compare(`k = ${data.k}, ${distance}`, data.name, () =>
        pad.cluster(data, { method: "kmeans", init: range(data.k), scale: "none", distance }),
      );
    }
  }
}
