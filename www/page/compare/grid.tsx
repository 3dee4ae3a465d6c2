import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { DataInfo } from "../../wasm.ts";
import { entryOf, optionsFor, settingsOf } from "../cluster/options.ts";
import { leadingScore } from "../cluster/quality-panel.tsx";
import { tell } from "../notice.tsx";
import { NumberField, Select, Tick } from "../parts/fields.tsx";
import { Sheet } from "../parts/sheet.tsx";
import { catalogue } from "../services.ts";
import { type Comparison, chosen, type Measure, update } from "../state.ts";
import type { Series } from "./pool.ts";
import { MEASURES, ResultCell, useBatch } from "./results.tsx";

const MOST_SEEDS = 50;
const MOST_DROPPED = 200;

export function adjust(change: Partial<Comparison>): void {
  update({ compare: { ...chosen("compare"), ...change } });
}

interface Line {
  label: string;
  cells: Series[];
}

function seedsUpTo(count: number): number[] {
  return Array.from({ length: Math.min(MOST_SEEDS, Math.max(1, Math.round(count))) }, (_, index) => index + 1);
}

function Results({
  title,
  columns,
  lines,
  info,
}: {
  title: string;
  columns: string[];
  lines: Line[];
  info: DataInfo;
}): JSX.Element {
  const [outcomes, control] = useBatch(
    useMemo(() => lines.flatMap(({ cells }) => cells), [lines]),
    "Run",
  );
  const { seeds, measure: wanted = leadingScore() } = chosen("compare");
  const measures = (Object.keys(MEASURES) as Measure[]).filter((name) => info.classes.length || name === "silhouette");
  const measure = measures.includes(wanted) ? wanted : "silhouette";
  return (
    <>
      <div class="row">
        <NumberField
          label="Seeds"
          whole
          min={1}
          max={MOST_SEEDS}
          value={seedsUpTo(seeds).length}
          onChange={(seeds = 5) => adjust({ seeds })}
        />
        <Select
          label="Score"
          value={measure}
          choices={measures.map((name) => [name, MEASURES[name].label])}
          onChange={(measure) => adjust({ measure })}
        />
        {control}
      </div>
      <Sheet
        title={`${title}: mean ${MEASURES[measure].label}, with each seed as a dot. Choose a cell to watch its middle run.`}
        columns={columns}
      >
        {lines.map(({ label, cells }, line) => (
          <tr key={line}>
            <th scope="row">{label}</th>
            {cells.map((series, column) => (
              <td key={column} colSpan={cells.length === 1 ? columns.length - 1 : 1}>
                <ResultCell series={series} outcome={outcomes.get(series)} measure={measure} />
              </td>
            ))}
          </tr>
        ))}
      </Sheet>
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
  const [source, options, { methods: ticked, distances, ks: given, seeds }] = [
    chosen("source"),
    chosen("options"),
    chosen("compare"),
  ];
  const accepted = catalogue.sharedSettings.find(({ name }) => name === "distance")?.accepts;
  const allDistances = accepted?.kind === "choice" ? accepted.choices : [];
  const able = catalogue.methods.filter(({ pairwise }) => pairwise || !info.distances).map(({ about }) => about);
  const usable = ticked.filter((method) => able.some(({ name }) => name === method));
  const methods = usable.length || !info.distances ? usable : able.map(({ name }) => name);
  const k = Number(optionsFor("kmeans", options, source).k ?? 3);
  const ks = given.length ? given : [...new Set([Math.ceil(k / 2) + 1, k, 2 * k])].sort((a, b) => a - b);
  const line = (method: string, [distance, name]: [string, string]): Line => {
    const base = optionsFor(method, { method, distance, scale: options.scale, without: options.without }, source);
    const each = settingsOf(method).some(({ name }) => name === "k") ? ks.map((k) => ({ ...base, k })) : [base];
    return {
      label: `${entryOf(method)?.about.label}, ${name}`,
      cells: each.map((options) => ({ source, options, seeds: seedsUpTo(seeds) })),
    };
  };
  const lines = useMemo(
    () =>
      methods.flatMap((method) =>
        info.distances
          ? [line(method, ["euclidean", "given distances"])]
          : allDistances.filter(([name]) => distances.includes(name)).map((distance) => line(method, distance)),
      ),
    [source, options, ticked, distances, given, seeds, info],
  );
  const setKs = (text: string): void => {
    const ks = text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(Number);
    if (ks.every(Number.isInteger) && ks.length <= 12) adjust({ ks });
    else tell(`The values of k are “${text}”, but must be up to 12 whole numbers, such as 5, 10, 20.`);
  };
  return (
    <>
      <Ticks
        legend="Methods"
        choices={able.map(({ name, label }) => [name, label])}
        ticked={methods}
        onChange={(methods) => adjust({ methods })}
      />
      {!info.distances && (
        <Ticks
          legend="Distances"
          choices={allDistances}
          ticked={distances}
          onChange={(distances) => adjust({ distances })}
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
      <Results title="On the features" columns={["Method", ...ks.map((k) => `k = ${k}`)]} lines={lines} info={info} />
    </>
  );
}

export function DroppedFeatures({ info }: { info: DataInfo }): JSX.Element {
  const [source, options, { seeds }] = [chosen("source"), chosen("options"), chosen("compare")];
  const lines = useMemo(() => {
    const without = (options.without ?? []) as number[];
    // A t-SNE map for every feature would take minutes.
    const line = (label: string, dropped: number[]): Line => ({
      label,
      cells: [{ source, options: { ...options, space: undefined, without: dropped }, seeds: seedsUpTo(seeds) }],
    });
    const each = info.features.flatMap((name, column) =>
      without.includes(column) ? [] : [line(`Without ${name}`, [...without, column])],
    );
    return [line("All features", without), ...each.slice(0, MOST_DROPPED)];
  }, [source, options, seeds, info]);
  return (
    <Results
      title={`${entryOf(options.method)?.about.label} on the features`}
      columns={["Features", "Score"]}
      lines={lines}
      info={info}
    />
  );
}
