import { generated, pad, rowCount, sample } from "./inputs.ts";
import { compare, heading, timedPeer } from "./measure.ts";
import { python, wasmPeers } from "./peers.ts";

export function trees(): void {
  heading("Trees");
  const digits = sample("digits");
  const inputs = [
    sample("iris"),
    digits,
    sample("letters"),
    generated("clustered", 15_000, 2, 8),
    generated("uniform", 8000, 24, 8),
    generated("clustered", 2000, 784, 10),
  ];
  for (const method of ["ward", "single", "average", "complete"] as const) {
    for (const data of inputs) {
      // fastcluster has two routines for Ward and single linkage; the faster counts.
      const compiled = wasmPeers(data);
      const routines = method === "ward" || method === "single" ? [false, true] : [false];
      compare(
        method,
        data.name,
        () => pad.cluster(data, { method: "agglomerative", linkage: method, k: data.k, scale: "none" }),
        {
          fastcluster: Math.min(...routines.map((vector) => python("linkage", data, { method, vector }).ms)),
          "kodama as wasm":
            method === "ward" && rowCount(data) <= 8000 ? timedPeer(() => compiled.ward(data.columns)) : undefined,
        },
      );
    }
  }
  for (const data of [generated("clustered", 1e5, 2, 8), generated("uniform", 1e5, 5, 8)]) {
    compare(
      "single",
      data.name,
      () => pad.cluster(data, { method: "agglomerative", linkage: "single", scale: "none" }),
      {
        quitefastmst: python("quitefastmst", data).ms,
      },
    );
  }
  for (const [distance, metric] of [
    ["manhattan", "cityblock"],
    ["cosine", "cosine"],
  ] as const) {
    compare(
      `average, ${distance}`,
      digits.name,
      () => pad.cluster(digits, { method: "agglomerative", linkage: "average", distance, scale: "none" }),
      {
        fastcluster: python("linkage", digits, { method: "average", metric }).ms,
      },
    );
  }
  for (const data of [...inputs.filter((data) => rowCount(data) !== 8000), generated("clustered", 1e6, 2, 8)]) {
    compare("divisive", data.name, () => pad.cluster(data, { method: "divisive", k: data.k, scale: "none" }), {
      "scikit-learn": python("bisecting", data, { k: data.k }).ms,
    });
  }
}
