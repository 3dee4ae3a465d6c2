// Cells of experiments that fill in as their runs finish.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Trial } from "../../wasm.ts";
import { playFrom } from "../cluster/player.ts";
import { ProgressBar } from "../parts/progress.tsx";
import type { Measure } from "../state.ts";
import { type Outcome, type Series, useOutcomes } from "./pool.ts";

export const MEASURES: Record<Measure, { label: string; range: [number, number] }> = {
  eval12: { label: "EVAL12", range: [1, 12] },
  purity: { label: "Purity", range: [0, 1] },
  ari: { label: "ARI", range: [0, 1] },
  nmi: { label: "NMI", range: [0, 1] },
  silhouette: { label: "Silhouette", range: [-0.2, 1] },
};

export function measured(trial: Trial, measure: Measure): number {
  return (measure === "silhouette" ? trial.silhouette : trial.scores?.[measure]) ?? Number.NaN;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The place of the middle value: the run that stands for its cell. */
export function typical(values: number[]): number {
  return values.indexOf(values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0);
}

export function ResultCell({
  series,
  outcome,
  measure,
}: {
  series: Series;
  outcome?: Outcome;
  measure: Measure;
}): JSX.Element {
  if (outcome?.error) return <small>{outcome.error}</small>;
  if (!outcome) return <span class="quiet">…</span>;
  const values = outcome.trials.map((trial) => measured(trial, measure));
  const seed = series.seeds[Math.max(0, typical(values))];
  const [low, high] = MEASURES[measure].range;
  const shown = (value: number): string => (Number.isNaN(value) ? "–" : value.toFixed(2));
  const open = (): void =>
    playFrom(0, {
      view: "cluster",
      source: series.source,
      options: { ...series.options, seed },
      changes: [],
      axes: { kind: "auto" },
    });
  return (
    <button
      type="button"
      class="result"
      data-cells={JSON.stringify({ mean: mean(values), lowest: Math.min(...values), highest: Math.max(...values) })}
      title={`Watch the run with seed ${seed}`}
      onClick={open}
    >
      <b>{shown(mean(values))}</b>
      <small>
        {shown(Math.min(...values))} to {shown(Math.max(...values))}
      </small>
      <svg viewBox="-4 -4 108 8" aria-hidden="true">
        <path class="axis" d="M0 0h100" />
        <path
          d={values
            .filter(Number.isFinite)
            .map((value) => `M${Math.max(0, (100 * (value - low)) / (high - low))} 0h0`)
            .join("")}
        />
      </svg>
    </button>
  );
}

/** A batch that runs on request: its outcomes, and the button or progress bar that goes with it. */
export function useBatch(batch: Series[], label: string): [Map<Series, Outcome>, JSX.Element] {
  const [started, setStarted] = useState<Series[]>();
  const outcomes = useOutcomes(started === batch ? batch : undefined).value;
  const runs = (series: Series): number =>
    outcomes.get(series)?.error ? series.seeds.length : (outcomes.get(series)?.trials.length ?? 0);
  const fraction = mean(batch.map((series) => runs(series) / series.seeds.length));
  const control =
    started === batch && fraction < 1 ? (
      <ProgressBar progress={{ doing: "Running", fraction }} onCancel={() => setStarted(undefined)} />
    ) : (
      <button
        type="button"
        class="primary"
        disabled={!batch.length || started === batch}
        onClick={() => setStarted(batch)}
      >
        {label}
      </button>
    );
  return [outcomes, control];
}
