import type { JSX } from "preact";
import type { NamedSource } from "../../store/document.ts";
import { hundredths, percent } from "../../ui/format.ts";
import type { Scores } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";

export function ScoredAgainst({ column }: { column?: string }): JSX.Element | null {
  return column ? <p class="quiet">Clusters are scored against the column “{column}”.</p> : null;
}

/** EVAL12 was made for the thesis's characters, and elsewhere can rank a wrong clustering first. */
export function leadingScore(source: NamedSource): "eval12" | "ari" {
  return source.kind === "sample" && ["digits", "letters"].includes(source.name) ? "eval12" : "ari";
}

/** Each score's name, value and meaning, the leading one first. */
export function figuresOf(scores: Scores, source: NamedSource): [name: string, value: string, help: string][] {
  const figures: ReturnType<typeof figuresOf> = [
    ["ARI", hundredths(scores.ari), "Adjusted Rand index: 0 by chance, 1 when clusters and classes are the same."],
    ["Purity", percent(scores.purity), "The share of rows that are of their cluster's commonest class."],
    ["NMI", scores.nmi.toFixed(2), "Normalised mutual information between clusters and classes, from 0 to 1."],
    [
      "EVAL12",
      scores.eval12.toFixed(1),
      "Lundborg's mean grade, from 1 to 12. A 12 is a cluster with all of one class and nothing else.",
    ],
  ];
  return leadingScore(source) === "eval12" ? [...figures.slice(3), ...figures.slice(0, 3)] : figures;
}

export function ScoreList({ scores, column }: { scores: Scores; column?: string }): JSX.Element {
  const source = useWorkspace().chosen("source");
  return (
    <>
      <ScoredAgainst column={column} />
      <dl class="scores">
        {figuresOf(scores, source).map(([name, value, help]) => (
          <div key={name} title={help}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
