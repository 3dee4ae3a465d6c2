import { generated, pad, sample } from "./inputs.ts";
import { compare, heading, timedPeer } from "./measure.ts";
import { python } from "./peers.ts";
import { plainGas } from "./plain-gas.ts";

export function methods(): void {
  const [iris, digits, letters] = [sample("iris"), sample("digits"), sample("letters")];
  const million = generated("clustered", 1e6, 2, 8);
  heading("Growing gas: 100 nodes, 50,000 signals, and each row's nearest node");
  for (const data of [
    generated("clustered", 3000, 2, 8),
    digits,
    letters,
    million,
    generated("clustered", 2000, 784, 10),
  ]) {
    compare(
      "growing-gas",
      data.name,
      () =>
        pad.cluster(data, {
          method: "growing-gas",
          split: "components",
          maxNodes: 100,
          signals: 50_000,
          scale: "none",
        }),
      {
        "plain JavaScript": timedPeer(() => plainGas(data, 100, 50_000)),
      },
    );
  }
  heading("DBSCAN, and the Gaussian mixture from each one's own k-means start");
  for (const [data, eps] of [
    [iris, 0.5],
    [digits, 20],
    [letters, 3],
    [generated("uniform", 2e5, 2, 8), 0.004],
  ] as const) {
    compare("dbscan", data.name, () => pad.cluster(data, { method: "dbscan", eps, scale: "none" }), {
      "scikit-learn": python("dbscan", data, { eps }).ms,
    });
  }
  for (const data of [iris, digits, letters, generated("clustered", 2e5, 2, 8)]) {
    compare("mixture", data.name, () => pad.cluster(data, { method: "mixture", k: data.k, scale: "none" }), {
      "scikit-learn": python("mixture", data, { k: data.k }).ms,
    });
  }
  heading("HDBSCAN, k-medoids and spectral clustering");
  for (const [data, peer, task] of [
    [letters, "scikit-learn", "hdbscan"],
    [generated("clustered", 1e5, 2, 8), "fast_hdbscan", "fast_hdbscan"],
  ] as const) {
    compare("hdbscan", data.name, () => pad.cluster(data, { method: "hdbscan", minClusterSize: 10, scale: "none" }), {
      [peer]: python(task, data, { size: 10 }).ms,
    });
  }
  for (const [method, peer] of [
    ["kmedoids", "kmedoids"],
    ["spectral", "scikit-learn"],
  ] as const) {
    compare(method, digits.name, () => pad.cluster(digits, { method, k: 10, scale: "none" }), {
      [peer]: python(method, digits, { k: 10 }).ms,
    });
  }
  heading("Methods without a peer, at their defaults");
  for (const data of [
    generated("clustered", 1e4, 20, 5),
    generated("uniform", 1e4, 20, 5),
    generated("clustered", 1e6, 10, 5),
  ])
    compare("auto", data.name, () => pad.cluster(data, { method: "auto" }));
  for (const method of ["auto", "xmeans", "growing-gas", "neural-gas", "som", "spheres"] as const) {
    for (const data of [iris, digits, letters, million])
      compare(method, data.name, () => pad.cluster(data, { method }));
    for (const distance of ["manhattan", "cosine"] as const)
      compare(`${method}, ${distance}`, digits.name, () => pad.cluster(digits, { method, distance }));
  }
}
