import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { Axes } from "../../wasm.ts";
import { Select } from "../parts/fields.tsx";
import { Swatch } from "../parts/glyph.tsx";
import { chosen, state, update } from "../state.ts";
import { shown, watchMapForm } from "./run.ts";

const MOST_IN_LEGEND = 26;

/** Among the digits' 64 pixels a gas stays in one piece, so there its nodes show their commonest digit. */
export const byClass = computed(() => {
  const { info, request, report } = shown.value ?? {};
  if (!info?.classes.length) return false;
  const { colour } = state.value;
  return (
    colour === "class" ||
    (colour === "auto" && info.glyphs && report?.network === true && request?.options.space !== "map")
  );
});

const info = computed(() => shown.value?.info);
const shownAxes = computed(() => JSON.stringify(shown.value?.report.axes ?? { kind: "pca" }));

export function MapOptions(): JSX.Element {
  const { features = [], classes = [] } = info.value ?? {};
  const axes: Axes = chosen("axes").kind === "auto" ? JSON.parse(shownAxes.value) : chosen("axes");
  const setKind = (kind: Axes["kind"]): void => update({ axes: kind === "columns" ? { kind, x: 0, y: 1 } : { kind } });
  const columns = features.map((name, column): [string, string] => [String(column), name]);
  return (
    <div class="row">
      {(features.length > 2 || axes.kind === "map" || chosen("axes").kind !== "auto") && (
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
      {features.length > 2 &&
        axes.kind === "columns" &&
        (["x", "y"] as const).map((axis) => (
          <Select
            key={axis}
            label={axis}
            value={String(axes[axis])}
            choices={columns}
            onChange={(column) => update({ axes: { ...axes, [axis]: Number(column) } })}
          />
        ))}
      {axes.kind === "map" && (
        <button type="button" class="small" onClick={watchMapForm}>
          Watch it form
        </button>
      )}
      {classes.length > 0 && (
        <Select
          label="Colour"
          value={byClass.value ? "class" : "cluster"}
          onChange={(colour) => update({ colour })}
          choices={[
            ["cluster", "by cluster"],
            ["class", "by class"],
          ]}
        />
      )}
    </div>
  );
}

export function Legend(): JSX.Element | null {
  const classes = info.value?.classes ?? [];
  if (!byClass.value) return null;
  return (
    <ul class="legend" aria-label="Classes">
      {classes.slice(0, MOST_IN_LEGEND).map((name, label) => (
        <li key={name}>
          <Swatch label={label} /> {name}
        </li>
      ))}
      {classes.length > MOST_IN_LEGEND && <li>and {classes.length - MOST_IN_LEGEND} more</li>}
    </ul>
  );
}
