import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { setOptions } from "../../store/actions/run.ts";
import type { Options } from "../../store/document.ts";
import { NumberField } from "../../ui/fields.tsx";
import { Folder } from "../../ui/panel.tsx";
import { useWorkspace } from "../../workspace/context.ts";

/** The ends of each column, when columns are scaled from 0 to 1. */
export function Bounds({ options }: { options: Options }): JSX.Element | null {
  const {
    act,
    run: { shown },
  } = useWorkspace();
  const info = useComputed(() => (shown.value?.report.ranged ? shown.value.info : undefined)).value;
  if (!info?.rows) return null;
  const own = info.ranges.flatMap(([low, high]) => (high > low ? [low, high] : [low || 0, (low || 0) + 1]));
  const bounds = options.bounds ?? own;
  const set = (index: number, value?: number): void =>
    act(setOptions({ ...options, bounds: bounds.with(index, value ?? own[index] ?? 0) }));
  return (
    <Folder id="bounds" title="Bounds" aside={options.bounds ? "yours" : "the data's"}>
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
