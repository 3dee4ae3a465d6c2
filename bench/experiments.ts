// Prints the table of docs/experiments.md.
import type { ClusterOptions } from "../pkg/index.js";
import { CUBES, RECIPES, SEEDS, THESIS } from "../www/views/compare/experiments.ts";
import { pad } from "./inputs.ts";

console.log(
  "| Experiment | Run | Published | EVAL12, mean of five seeds | Range | Clusters |\n|---|---|--:|--:|--:|--:|",
);
for (const { id, sample, label, published, options } of [...THESIS, CUBES, ...RECIPES]) {
  const data = pad.sample(sample);
  const runs = SEEDS.map((seed) => pad.cluster(data, { ...options, seed } as ClusterOptions));
  const grades = runs.map(({ labels }) => pad.score(labels, data.classes ?? []).eval12);
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
  const range = `${Math.min(...grades).toFixed(2)}–${Math.max(...grades).toFixed(2)}`;
  console.log(
    `| ${id} | ${label} | ${published} | ${mean(grades).toFixed(2)} | ${range} | ${mean(runs.map(({ count }) => count))} |`,
  );
}
