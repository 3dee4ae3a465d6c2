import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { setAxes, setColour } from "../../store/actions/run.ts";
import { Select, Tick } from "../../ui/fields.tsx";
import type { Axes } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { isByClass } from "../common/colouring.ts";
import { ScreeTick } from "./scree.tsx";

function AxisChoices({ axes }: { axes: Axes }): JSX.Element | null {
  const { act, run } = useWorkspace();
  const count = useComputed(() => run.shown.value?.report.components ?? 0).value;
  const { features = [], tabular, distances } = run.info.value ?? {};
  const pair = axes.kind === "pca" ? ({ kind: "components", x: 0, y: 1, arrows: false } as const) : axes;
  if (features.length <= 2 || distances || !(pair.kind === "columns" || (pair.kind === "components" && tabular)))
    return null;
  const names = pair.kind === "columns" ? features : Array.from({ length: count }, (_, axis) => `PC${axis + 1}`);
  return (
    <>
      {(["x", "y"] as const).map((axis) => (
        <Select
          key={axis}
          label={axis}
          value={String(pair[axis])}
          choices={names.map((name, index) => [String(index), name])}
          onChange={(index) => act(setAxes({ ...pair, [axis]: Number(index) }))}
        />
      ))}
      {pair.kind === "components" && (
        <Tick label="Loadings" checked={pair.arrows} onChange={(arrows) => act(setAxes({ ...pair, arrows }))} />
      )}
      {pair.kind === "components" && <ScreeTick />}
    </>
  );
}

function Colours({ hasColumns }: { hasColumns: boolean }): JSX.Element | null {
  const workspace = useWorkspace();
  const { act, chosen, run } = workspace;
  const byClass = useComputed(() => isByClass(workspace)).value;
  const [{ classes = [], variables = [] } = {}, colour] = [run.info.value, chosen("colour")];
  const columns = hasColumns ? variables : [];
  const column = typeof colour === "object" ? columns.indexOf(colour.column) : -1;
  const choose = (value: string): void =>
    act(setColour(value === "cluster" || value === "class" ? value : { column: columns[Number(value)] ?? "" }));
  const choices = [["cluster", "cluster"], ...(classes.length ? [["class", "class"]] : []), ...columns.entries()];
  return choices.length > 1 ? (
    <Select
      label="Colour"
      value={column >= 0 ? String(column) : byClass ? "class" : "cluster"}
      onChange={choose}
      choices={choices.map(([value, name]) => [String(value), `by ${name}`])}
    />
  ) : null;
}

export function MapOptions({ hasAxes }: { hasAxes: boolean }): JSX.Element {
  const { act, chosen, run } = useWorkspace();
  const shownAxes = useComputed(() => JSON.stringify(run.shown.value?.report.axes ?? { kind: "pca" }));
  const isSettled = chosen("axes").kind === "auto" || (chosen("axes").kind === "components" && !run.isStale.value);
  const axes: Axes = isSettled ? JSON.parse(shownAxes.value) : chosen("axes");
  const setKind = (kind: "pca" | "map" | "solid" | "columns"): void =>
    act(setAxes(kind === "columns" ? { kind, x: 0, y: 1 } : { kind }));
  return (
    <div class="row map-options">
      {hasAxes &&
        ((run.info.value?.features.length ?? 0) > 2 || axes.kind === "map" || chosen("axes").kind !== "auto") && (
          <Select
            label="Axes"
            value={axes.kind === "components" || axes.kind === "auto" ? "pca" : axes.kind}
            onChange={setKind}
            choices={[
              ["pca", "PCA"],
              ["map", "t-SNE"],
              ["solid", "3-D"],
              ["columns", "Two features"],
            ]}
          />
        )}
      {hasAxes && <AxisChoices axes={axes} />}
      {hasAxes && axes.kind === "map" && (
        <button type="button" class="small" onClick={() => run.watchMapForm()}>
          Watch it form
        </button>
      )}
      <Colours hasColumns={hasAxes} />
    </div>
  );
}
