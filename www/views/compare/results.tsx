// Cells of experiments that fill in as their runs finish.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { openCell } from "../../store/actions/compare.ts";
import { type Doc, keyOf } from "../../store/document.ts";
import { hundredths } from "../../ui/format.ts";
import { ProgressBar } from "../../ui/progress.tsx";
import type { Trial } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Outcome, SeededRuns } from "../../workspace/trials.ts";

export type Measure = NonNullable<Doc["compare"]["measure"]>;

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

/** The index of the middle value: the run that stands for its cell. */
export function typical(values: number[]): number {
  return values.indexOf(values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0);
}

/** The headings and the figures that a cell becomes in a CSV file. */
export const FIGURES = ["mean", "lowest", "highest"];

export function figuresFor({ trials }: Outcome, { seeds }: SeededRuns, measure: Measure): string[] {
  const values = trials.map((trial) => measured(trial, measure));
  const isWhole = values.length === seeds.length && values.every(Number.isFinite);
  return [mean(values), Math.min(...values), Math.max(...values)].map((figure) => (isWhole ? String(figure) : ""));
}

interface Props {
  series: SeededRuns;
  measure: Measure;
  /** The values of k in its table, which must stay when the cell's own takes over. */
  ks?: number[];
}

export function ResultCell({ series, measure, ks }: Props): JSX.Element {
  const { act, trials, ui } = useWorkspace();
  const outcome = trials.outcomeOf(series);
  if (outcome.error) return <small>{outcome.error}</small>;
  if (!outcome.trials.length) return <span class="quiet">not run</span>;
  const values = outcome.trials.map((trial) => measured(trial, measure));
  const middle = Math.max(0, typical(values));
  const [
    seed,
    {
      label,
      range: [low, high],
    },
  ] = [series.seeds[middle], MEASURES[measure]];
  const shown = (value = Number.NaN): string => (Number.isNaN(value) ? "–" : hundredths(value));
  const isWhole = values.length === series.seeds.length;
  const story = `seed ${seed}, whose ${label} is ${shown(values[middle])}`;
  const open = (): void => {
    act(openCell(series.source, { ...series.options, seed }, ks));
    if (values.length > 1)
      ui.inform(
        `This is ${story}: the middle one of ${values.length} runs. The cell has their mean, ${shown(mean(values))}.`,
      );
  };
  return (
    <button type="button" class={isWhole ? "result" : "result unfinished"} title={`Watch ${story}`} onClick={open}>
      <b>{isWhole ? shown(mean(values)) : "Unfinished"}</b>
      <small>
        {isWhole
          ? `${shown(Math.min(...values))} to ${shown(Math.max(...values))}`
          : `${values.length} of ${series.seeds.length} seeds`}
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
      {isWhole && values.length > 1 && (
        <small>
          opens seed {seed}: {shown(values[middle])}
        </small>
      )}
    </button>
  );
}

/** The button that runs what is missing of a batch, or its progress. Another batch, or view, stops it. */
export function RunButton({ batch, label }: { batch: SeededRuns[]; label: string }): JSX.Element {
  const { trials } = useWorkspace();
  const [started, setStarted] = useState<string>();
  const key = keyOf(batch);
  useEffect(() => {
    if (started !== key) return setStarted(undefined);
    const controller = new AbortController();
    void trials.complete(batch, controller.signal).then(() => controller.signal.aborted || setStarted(undefined));
    return () => controller.abort();
  }, [trials, started, key]);
  const fraction = mean(batch.map((series) => trials.outcomeOf(series).trials.length / series.seeds.length));
  return started === key ? (
    <ProgressBar progress={{ doing: "Running", fraction }} onCancel={() => setStarted(undefined)} />
  ) : (
    <button type="button" class="primary" disabled={!(fraction < 1)} onClick={() => setStarted(key)}>
      {label}
    </button>
  );
}
