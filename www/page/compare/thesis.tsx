import type { JSX } from "preact";
import { Sheet } from "../parts/sheet.tsx";
import { CUBES, type Experiment, RECIPES, SEEDS, THESIS } from "./experiments.ts";
import type { Outcome, Series } from "./pool.ts";
import { mean, measured, ResultCell, typical, useBatch } from "./results.tsx";

/** Merging makes no random choices, so one seed stands for all. */
const SERIES = new Map<Experiment, Series>(
  [...THESIS, CUBES, ...RECIPES].map((experiment) => {
    const { sample, options } = experiment;
    return [
      experiment,
      { source: { kind: "sample", name: sample }, options, seeds: options.method === "agglomerative" ? [1] : SEEDS },
    ];
  }),
);
const BATCH = [...SERIES.values()];

function Line({
  experiment,
  outcomes,
  withTheirs,
}: {
  experiment: Experiment;
  outcomes: Map<Series, Outcome>;
  withTheirs: boolean;
}): JSX.Element {
  const series = SERIES.get(experiment) as Series;
  const outcome = outcomes.get(series);
  const trials = outcome?.trials ?? [];
  const alike = trials[typical(trials.map((trial) => measured(trial, "eval12")))]?.alike;
  return (
    <tr>
      <th scope="row">
        {experiment.id} <span class="quiet">{experiment.label}</span>
      </th>
      <td>{experiment.published}</td>
      <td>
        <ResultCell series={series} outcome={outcome} measure="eval12" />
      </td>
      <td>{trials.length > 0 && +mean(trials.map(({ count }) => count)).toFixed(1)}</td>
      {withTheirs && <td class="alike">{experiment.alike}</td>}
      <td class="alike">{alike && (alike.map((classes) => classes.join("")).join(" ") || "none")}</td>
    </tr>
  );
}

export function Thesis(): JSX.Element {
  const [outcomes, control] = useBatch(BATCH, "Repeat the experiments");
  const lines = (experiments: Experiment[]): JSX.Element[] =>
    experiments.map((experiment) => (
      <Line key={experiment.id} experiment={experiment} outcomes={outcomes} withTheirs={experiments === THESIS} />
    ));
  const ours = ["Our EVAL12", "Clusters"];
  return (
    <>
      <p>
        In 2011 Niklas Lundborg asked whether clustering alone can teach a computer to read. He graded each cluster from
        1 to 12, on letters (B) and digits (S). He ran each experiment once; five seeds show how much of a result is
        luck.
      </p>
      <div class="row">{control}</div>
      <Sheet
        title="The thesis's 13 experiments"
        columns={["Experiment", "Thesis", ...ours, "Judged alike there", "Judged alike here"]}
      >
        {lines(THESIS)}
      </Sheet>
      <Sheet title="The gas paper's ten cubes" columns={["Experiment", "Paper", ...ours, "Judged alike"]}>
        {lines([CUBES])}
      </Sheet>
      <Sheet title="Our best recipes that use no labels" columns={["Recipe", "Thesis's best", ...ours, "Judged alike"]}>
        {lines(RECIPES)}
      </Sheet>
    </>
  );
}
