import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { NumberField } from "../parts/fields.tsx";
import { Folder } from "../parts/panel.tsx";
import type { Options } from "../state.ts";
import { rerun } from "./changes.ts";
import { shown } from "./run.ts";

/** The ends of each column, when columns are scaled from 0 to 1. */
export function Bounds({ options }: { options: Options }): JSX.Element | null {
  const info = useComputed(() => (shown.value?.report.ranged ? shown.value.info : undefined)).value;
  if (!info?.rows) return null;
  const own = info.ranges.flatMap(([low, high]) => (high > low ? [low, high] : [low || 0, (low || 0) + 1]));
  const bounds = (options.bounds ?? own) as number[];
  const set = (place: number, value?: number): void =>
    rerun({ ...options, bounds: bounds.with(place, value ?? own[place] ?? 0) });
  return (
    <Folder title="Bounds" aside={options.bounds ? "yours" : "the data's"}>
      {info.features.map((name, column) => (
        <div key={column} class="row fill">
          <small>{name}</small>
          <div class="row fill">
            {["from", "to"].map((end, side) => (
              <NumberField
                key={end}
                hideLabel
                label={`${name} ${end}`}
                value={bounds[2 * column + side]}
                onChange={(value) => set(2 * column + side, value)}
              />
            ))}
          </div>
        </div>
      ))}
    </Folder>
  );
}
