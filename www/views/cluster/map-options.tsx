import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { setAxes, setColour } from "../../store/actions/run.ts";
import { Select } from "../../ui/fields.tsx";
import type { Axes } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Among the digits' 64 pixels a gas stays in one piece, so there its nodes show their commonest digit. */
export function isByClass({ run, chosen }: Workspace): boolean {
  const { info, wanted, report } = run.shown.value ?? {};
  if (!info?.classes.length) return false;
  const colour = chosen("colour");
  return (
    colour === "class" ||
    (colour === "auto" && info.glyphs && report?.network === true && wanted?.options.space !== "map")
  );
}

export function MapOptions({ hasAxes }: { hasAxes: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const { act, chosen, run } = workspace;
  const byClass = useComputed(() => isByClass(workspace));
  const shownAxes = useComputed(() => JSON.stringify(run.shown.value?.report.axes ?? { kind: "pca" }));
  const { features = [], classes = [] } = run.info.value ?? {};
  const axes: Axes = chosen("axes").kind === "auto" ? JSON.parse(shownAxes.value) : chosen("axes");
  const setKind = (kind: Axes["kind"]): void => act(setAxes(kind === "columns" ? { kind, x: 0, y: 1 } : { kind }));
  const columns = features.map((name, column): [string, string] => [String(column), name]);
  return (
    <div class="row map-options">
      {hasAxes && (features.length > 2 || axes.kind === "map" || chosen("axes").kind !== "auto") && (
        <Select
          label="Axes"
          value={axes.kind}
          onChange={setKind}
          choices={[
            ["pca", "PCA"],
            ["map", "t-SNE"],
            ["solid", "3-D"],
            ["columns", "Two features"],
          ]}
        />
      )}
      {hasAxes &&
        features.length > 2 &&
        axes.kind === "columns" &&
        (["x", "y"] as const).map((axis) => (
          <Select
            key={axis}
            label={axis}
            value={String(axes[axis])}
            choices={columns}
            onChange={(column) => act(setAxes({ ...axes, [axis]: Number(column) }))}
          />
        ))}
      {hasAxes && axes.kind === "map" && (
        <button type="button" class="small" onClick={() => run.watchMapForm()}>
          Watch it form
        </button>
      )}
      {classes.length > 0 && (
        <Select
          label="Colour"
          value={byClass.value ? "class" : "cluster"}
          onChange={(colour) => act(setColour(colour))}
          choices={[
            ["cluster", "by cluster"],
            ["class", "by class"],
          ]}
        />
      )}
    </div>
  );
}
