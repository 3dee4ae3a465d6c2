import type { JSX } from "preact";
import { catalogue } from "../../catalogue.ts";
import { setComparison } from "../../store/actions/compare.ts";
import { entryOf, hasK, optionsFor } from "../../store/options.ts";
import { NumberField, Select, Tick } from "../../ui/fields.tsx";
import { WideTable } from "../../ui/wide-table.tsx";
import { type DataInfo, restarted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { SeededRuns } from "../../workspace/trials.ts";
import { leadingScore } from "../common/scores.tsx";
import { FIGURES, figuresFor, MEASURES, type Measure, ResultCell, RunButton } from "./results.tsx";

const MOST_SEEDS = 50;
const MOST_DROPPED = 200;

interface Line {
  label: string;
  /** One for each column that it has a place in. */
  cells: (SeededRuns | undefined)[];
  /** What its silhouette is measured by. */
  distance?: string;
}

function seedsUpTo(count: number): number[] {
  return Array.from({ length: Math.min(MOST_SEEDS, Math.max(1, Math.round(count))) }, (_, index) => index + 1);
}

function Results({
  title,
  columns,
  lines,
  info,
  ks,
}: {
  title: string;
  columns: string[];
  lines: Line[];
  info: DataInfo;
  ks?: number[];
}): JSX.Element {
  const { act, chosen, trials } = useWorkspace();
  const { seeds, measure: wanted = leadingScore(chosen("source")) } = chosen("compare");
  const measures = (Object.keys(MEASURES) as Measure[]).filter((name) => info.classes.length || name === "silhouette");
  const measure = measures.includes(wanted) ? wanted : "silhouette";
  const batch = lines.flatMap(({ cells }) => cells.filter((series) => series !== undefined));
  const figures = (series?: SeededRuns): string[] =>
    series ? figuresFor(trials.outcomeOf(series), series, measure) : FIGURES.map(() => "");
  const [corner = "", ...headings] = columns;
  const rows = (own: Line[]): string[][] => [
    [corner, ...headings.flatMap((heading) => FIGURES.map((figure) => `${heading}, ${figure}`))],
    ...own.map(({ label, cells }) => [label, ...cells.flatMap(figures)]),
  ];
  // Silhouettes under different distances are on different scales, so each distance gets a table of its own.
  const distances = measure === "silhouette" ? [...new Set(lines.map(({ distance }) => distance))] : [undefined];
  const table = (distance?: string): JSX.Element => {
    const own = lines.filter((line) => !distance || line.distance === distance);
    return (
      <WideTable
        key={distance}
        title={`${distance ? `By ${distance}` : title}: mean ${MEASURES[measure].label}, with each seed as a dot. Choose a cell to watch its middle run.`}
        columns={columns}
        rows={batch.some((series) => figures(series)[0]) ? () => rows(own) : undefined}
      >
        {own.map(({ label, cells }, line) => (
          <tr key={line}>
            <th scope="row">{label}</th>
            {cells.map((series, column) => (
              <td key={column}>{series && <ResultCell series={series} measure={measure} ks={ks} />}</td>
            ))}
          </tr>
        ))}
      </WideTable>
    );
  };
  return (
    <>
      <div class="row">
        <NumberField
          label="Seeds"
          whole
          min={1}
          max={MOST_SEEDS}
          value={seedsUpTo(seeds).length}
          onChange={(seeds = 5) => act(setComparison({ seeds }))}
        />
        <Select
          label="Score"
          value={measure}
          choices={measures.map((name) => [name, MEASURES[name].label])}
          onChange={(measure) => act(setComparison({ measure }))}
        />
        <RunButton batch={batch} label="Run" />
      </div>
      {measure === "silhouette" && distances.length > 1 && (
        <p>A silhouette is measured by its run's own distance. Compare them within a table, and not between tables.</p>
      )}
      {measure === "silhouette" && !ks && (
        <p>Each silhouette is measured on its own line's features, so a higher one need not be a better clustering.</p>
      )}
      {distances.map(table)}
    </>
  );
}

function Ticks({
  legend,
  choices,
  ticked,
  onChange,
}: {
  legend: string;
  choices: [string, string][];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}): JSX.Element {
  const toggle = (toggled: string, on: boolean): void =>
    onChange(choices.map(([name]) => name).filter((name) => (name === toggled ? on : ticked.includes(name))));
  return (
    <fieldset class="row plain">
      <legend class="quiet">{legend}</legend>
      {choices.map(([name, label]) => (
        <Tick key={name} label={label} checked={ticked.includes(name)} onChange={(on) => toggle(name, on)} />
      ))}
    </fieldset>
  );
}

export function Grid({ info }: { info: DataInfo }): JSX.Element {
  const { act, chosen, ui } = useWorkspace();
  const { methods: ticked, distances, ks: given, seeds, baseline: options = chosen("options") } = chosen("compare");
  const [source, changes] = [chosen("source"), restarted(chosen("changes"))];
  const accepted = catalogue.sharedSettings.find(({ name }) => name === "distance")?.accepts;
  const allDistances = accepted?.kind === "choice" ? accepted.choices : [];
  const able = catalogue.methods.filter(({ pairwise }) => pairwise || !info.distances).map(({ about }) => about);
  const usable = ticked.filter((method) => able.some(({ name }) => name === method));
  const methods = usable.length || !info.distances ? usable : able.map(({ name }) => name);
  const k = Number(optionsFor("kmeans", options, source).k ?? 3);
  const ks = given.length ? given : [...new Set([Math.ceil(k / 2) + 1, k, 2 * k])].sort((a, b) => a - b);
  const ownK = methods.every(hasK) ? [] : ["Its own k"];
  const line = (method: string, [distance, name]: [string, string]): Line => {
    const base = optionsFor(method, { method, distance, scale: options.scale, without: options.without }, source);
    const each = [...ks.map((k) => hasK(method) && { ...base, k }), ...ownK.map(() => !hasK(method) && base)];
    return {
      label: `${entryOf(method)?.about.label}, ${name}`,
      cells: each.map((options) => (options ? { source, changes, options, seeds: seedsUpTo(seeds) } : undefined)),
      distance: info.distances ? name : `${name} distance`,
    };
  };
  const lines = methods.flatMap((method) =>
    info.distances
      ? [line(method, ["euclidean", "given distances"])]
      : allDistances.filter(([name]) => distances.includes(name)).map((distance) => line(method, distance)),
  );
  const setKs = (text: string): void => {
    const ks = text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(Number);
    if (ks.every(Number.isInteger) && ks.length <= 12) act(setComparison({ ks }));
    else ui.warn(`The values of k are “${text}”, but must be up to 12 whole numbers, such as 5, 10, 20.`);
  };
  return (
    <>
      <Ticks
        legend="Methods"
        choices={able.map(({ name, label }) => [name, label])}
        ticked={methods}
        onChange={(methods) => act(setComparison({ methods }))}
      />
      {!info.distances && (
        <Ticks
          legend="Distances"
          choices={allDistances}
          ticked={distances}
          onChange={(distances) => act(setComparison({ distances }))}
        />
      )}
      <label class="row">
        Values of k{" "}
        <input
          type="text"
          key={String(ks)}
          defaultValue={ks.join(", ")}
          onChange={(event) => setKs(event.currentTarget.value)}
        />
      </label>
      <Results
        title="On the features"
        columns={["Method", ...ks.map((k) => `k = ${k}`), ...ownK]}
        lines={lines}
        info={info}
        ks={ks}
      />
    </>
  );
}

export function DroppedFeatures({ info }: { info: DataInfo }): JSX.Element {
  const { chosen } = useWorkspace();
  const { seeds, baseline: options = chosen("options") } = chosen("compare");
  const [source, changes, without] = [chosen("source"), restarted(chosen("changes")), options.without ?? []];
  // A t-SNE map for every feature would take minutes.
  const line = (label: string, dropped: number[]): Line => ({
    label,
    cells: [{ source, changes, options: { ...options, space: undefined, without: dropped }, seeds: seedsUpTo(seeds) }],
  });
  const each = info.features.flatMap((name, column) =>
    without.includes(column) ? [] : [line(`Without ${name}`, [...without, column])],
  );
  const lines = [line("All features", without), ...each.slice(0, MOST_DROPPED)];
  return (
    <Results
      title={`${entryOf(options.method)?.about.label} on the features`}
      columns={["Features", "Score"]}
      lines={lines}
      info={info}
    />
  );
}
