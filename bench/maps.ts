import { generated, pad, rowCount, sample } from "./inputs.ts";
import { compare, heading } from "./measure.ts";
import { python } from "./peers.ts";

export function maps(): void {
  heading("Maps and scores");
  const [iris, digits, letters] = [sample("iris"), sample("digits"), sample("letters")];
  const [wide, long] = [generated("clustered", 2000, 784, 10), generated("clustered", 1e6, 8, 8)];
  for (const data of [iris, digits, wide, generated("clustered", 5e4, 10, 10)]) {
    const [name, task] = rowCount(data) > 1e4 ? ["openTSNE", "openTSNE"] : ["scikit-learn", "tsne"];
    const ours = () => pad.map(data, { method: "tsne", scale: "none" });
    const peer = python(task, data);
    const trust = [python("trust", data, { places: [...ours().values] }), peer].map(({ quality }) =>
      quality?.toFixed(4),
    );
    compare(`t-SNE, trustworthiness ${trust.join(" against ")}`, data.name, ours, { [name]: peer.ms });
  }
  for (const data of [iris, digits, wide, long]) {
    compare("PCA", data.name, () => pad.map(data, { method: "pca", scale: "none" }), {
      "scikit-learn": python("pca", data).ms,
    });
  }
  for (const data of [iris, digits, letters, wide, generated("uniform", 20_000, 2, 8)]) {
    const { labels } = pad.cluster(data, { method: "kmeans", k: data.k });
    compare("silhouette", data.name, () => pad.silhouette(data, labels, { scale: "none" }), {
      "scikit-learn": python("silhouette", data, { labels: [...labels] }).ms,
    });
  }
  for (const data of [digits, long]) {
    const { labels } = pad.cluster(data, { method: "kmeans", k: data.k });
    compare("ARI, NMI, purity, EVAL12", data.name, () => pad.score(labels, data.classes), {
      "scikit-learn": python("scores", data, { labels: [...labels], classes: data.classes }).ms,
    });
  }
}
