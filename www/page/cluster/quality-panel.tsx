import type { JSX } from "preact";
import type { Scores } from "../../wasm.ts";
import { percent } from "../format.ts";
import { useAnswer } from "../parts/answer.ts";
import { Chart } from "../parts/chart.tsx";
import { Exhibits } from "../parts/exhibits.tsx";
import { OnRequest } from "../parts/on-request.tsx";
import { Folder } from "../parts/panel.tsx";
import { engine } from "../services.ts";
import { chosen } from "../state.ts";
import { optionsFor, settingsOf } from "./options.ts";
import { playing, shown } from "./run.ts";
import { inspection, select, selection } from "./selection.ts";

export function ScoredAgainst({ column }: { column?: string }): JSX.Element | null {
  return column ? <p class="quiet">Clusters are scored against the column “{column}”.</p> : null;
}

/** EVAL12 was made for the thesis's characters, and elsewhere can rank a wrong clustering first. */
export function leadingScore(): "eval12" | "ari" {
  const source = chosen("source");
  return source.kind === "sample" && ["digits", "letters"].includes(source.name) ? "eval12" : "ari";
}

/** Each score's name, value and meaning, the leading one first. */
function figuresOf(scores: Scores): [name: string, value: string, help: string][] {
  const figures: ReturnType<typeof figuresOf> = [
    ["ARI", scores.ari.toFixed(2), "Adjusted Rand index: 0 by chance, 1 when clusters and classes are the same."],
    ["Purity", percent(scores.purity), "The share of rows that are of their cluster's commonest class."],
    ["NMI", scores.nmi.toFixed(2), "Normalised mutual information between clusters and classes, from 0 to 1."],
    [
      "EVAL12",
      scores.eval12.toFixed(1),
      "Lundborg's mean grade, from 1 to 12. A 12 is a cluster with all of one class and nothing else.",
    ],
  ];
  return leadingScore() === "eval12" ? [...figures.slice(3), ...figures.slice(0, 3)] : figures;
}

export function ScoreList({ scores, column }: { scores: Scores; column?: string }): JSX.Element {
  return (
    <>
      <ScoredAgainst column={column} />
      <dl class="scores">
        {figuresOf(scores).map(([name, value, help]) => (
          <div key={name} title={help}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Judgement(): JSX.Element {
  const frame = shown.value;
  const { value } = useAnswer(
    (control) => frame && engine.ask("quality", control, frame.source, frame.request),
    [playing.value || frame],
  );
  const pick = ([label, name]: [number, number]): void =>
    select({ kind: "cluster", label, classes: name < 0 ? undefined : [name] });
  const isPicked = ([label, name]: [number, number]): boolean => {
    const chosen = selection.value;
    const classes = chosen?.kind === "cluster" ? chosen.classes : undefined;
    return (inspection.value?.clusters.includes(label) ?? false) && (name < 0 || (classes?.includes(name) ?? false));
  };
  if (playing.value) return <p class="quiet">Pause to see the silhouette and the matrix.</p>;
  return <Exhibits exhibits={value} picking={{ pick, isPicked }} />;
}

/** A method that chooses its own number of clusters is stood in for by one that is told. */
function Sweep(): JSX.Element {
  const [source, options] = [chosen("source"), chosen("options")];
  const hasK = settingsOf(options.method).some(({ name }) => name === "k");
  const standIn = shown.value?.info.distances
    ? { method: "agglomerative", label: "a tree" }
    : { method: "kmeans", label: "k-means" };
  const swept = hasK
    ? { ...options, init: Array.isArray(options.init) ? undefined : options.init }
    : optionsFor(standIn.method, options, source);
  return (
    <OnRequest
      label={hasK ? "Sweep over k" : `Sweep ${standIn.label} over k`}
      about={[source, options]}
      ask={(control) => engine.ask("sweep", control, source, swept)}
    />
  );
}

export function QualityPanel(): JSX.Element {
  const { scores, curve } = shown.value?.report ?? {};
  const [lead, column] = [scores && figuresOf(scores)[0], shown.value?.info.classColumn];
  const isOwn = column && chosen("source").kind === "table";
  return (
    <Folder
      title="Quality"
      class="panel"
      aside={
        scores && lead && `${lead[0]} ${lead[1]}${isOwn ? ` on “${column}”` : `, purity ${percent(scores.purity, 0)}`}`
      }
    >
      {scores && <ScoreList scores={scores} column={column} />}
      {!!curve?.series[0]?.points.length && <Chart chart={curve} />}
      <Judgement />
      <Sweep />
    </Folder>
  );
}
