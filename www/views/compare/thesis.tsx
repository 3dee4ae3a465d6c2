import type { JSX } from "preact";
import { WideTable } from "../../ui/wide-table.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import type { SeededRuns } from "../../workspace/trials.ts";
import { CUBES, type Experiment, RECIPES, SEEDS, THESIS } from "./experiments.ts";
import { FIGURES, figuresFor, mean, measured, ResultCell, RunButton, typical } from "./results.tsx";

/** Merging makes no random choices, so one seed stands for all. */
function seriesOf({ sample, options }: Experiment): SeededRuns {
  return {
    source: { kind: "sample", name: sample },
    changes: [],
    options,
    seeds: options.method === "agglomerative" ? [1] : SEEDS,
  };
}

const BATCH = [...THESIS, CUBES, ...RECIPES].map(seriesOf);

/** `headings` are those of the experiments and of the published results. */
function Experiments({
  title,
  headings,
  experiments,
}: {
  title: string;
  headings: string[];
  experiments: Experiment[];
}): JSX.Element {
  const { trials } = useWorkspace();
  const withTheirs = experiments.some(({ alike }) => alike);
  const lines = experiments.map((experiment) => {
    const series = seriesOf(experiment);
    const outcome = trials.outcomeOf(series);
    const alike = outcome.trials[typical(outcome.trials.map((trial) => measured(trial, "eval12")))]?.alike;
    const clusters = outcome.trials.length ? String(+mean(outcome.trials.map(({ count }) => count)).toFixed(1)) : "";
    const ours = alike ? alike.map((classes) => classes.join("")).join(" ") || "none" : "";
    const groups = withTheirs ? [experiment.alike ?? "", ours] : [ours];
    return { experiment, series, figures: figuresFor(outcome, series, "eval12"), clusters, groups };
  });
  const last = ["Clusters", ...(withTheirs ? ["Judged alike there", "Judged alike here"] : ["Judged alike"])];
  const rows = (): string[][] => [
    [...headings, ...FIGURES.map((figure) => `Our EVAL12, ${figure}`), ...last],
    ...lines.map(({ experiment: { id, label, published }, figures, clusters, groups }) => [
      `${id} ${label}`,
      published,
      ...figures,
      clusters,
      ...groups,
    ]),
  ];
  return (
    <WideTable title={title} columns={[...headings, "Our EVAL12", ...last]} rows={rows}>
      {lines.map(({ experiment: { id, label, published }, series, clusters, groups }) => (
        <tr key={id}>
          <th scope="row">
            {id} <span class="quiet">{label}</span>
          </th>
          <td>{published}</td>
          <td>
            <ResultCell series={series} measure="eval12" />
          </td>
          <td>{clusters}</td>
          {groups.map((text, column) => (
            <td key={column} class="alike">
              {text}
            </td>
          ))}
        </tr>
      ))}
    </WideTable>
  );
}

export function Thesis(): JSX.Element {
  return (
    <>
      <p>
        In a 2011 thesis at KTH, Niklas Lundborg asked whether clustering alone can teach a computer to read. He graded
        each cluster from 1 to 12, on letters (B) and digits (S). He ran each experiment once; five seeds show how much
        of a result is luck.
      </p>
      <div class="row">
        <RunButton batch={BATCH} label="Repeat the experiments" />
      </div>
      <Experiments title="The thesis's 13 experiments" headings={["Experiment", "Thesis"]} experiments={THESIS} />
      <Experiments title="The gas paper's ten cubes" headings={["Experiment", "Paper"]} experiments={[CUBES]} />
      <Experiments
        title="Our best recipes that use no labels"
        headings={["Recipe", "Thesis's best"]}
        experiments={RECIPES}
      />
    </>
  );
}
