import type { JSX } from "preact";
import type { Scores } from "../../wasm.ts";
import { percent } from "../format.ts";
import { Chart } from "../parts/chart.tsx";
import { Folder } from "../parts/panel.tsx";
import { shown } from "./run.ts";

export function ScoreList({ scores }: { scores: Scores }): JSX.Element {
  const figures = [
    ["Purity", percent(scores.purity), "The share of rows that are of their cluster's commonest class."],
    ["ARI", scores.ari.toFixed(2), "Adjusted Rand index: 0 by chance, 1 when clusters and classes are the same."],
    ["NMI", scores.nmi.toFixed(2), "Normalised mutual information between clusters and classes, from 0 to 1."],
    [
      "EVAL12",
      scores.eval12.toFixed(1),
      "Lundborg's mean grade, from 1 to 12. A 12 is a cluster with all of one class and nothing else.",
    ],
  ];
  return (
    <dl class="scores">
      {figures.map(([name, value, help]) => (
        <div key={name} title={help}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function QualityPanel(): JSX.Element {
  const { scores, curve } = shown.value?.report ?? {};
  return (
    <Folder title="Quality" class="panel" aside={scores && `purity ${percent(scores.purity, 0)}`}>
      {scores && <ScoreList scores={scores} />}
      {curve && <Chart chart={curve} />}
    </Folder>
  );
}
