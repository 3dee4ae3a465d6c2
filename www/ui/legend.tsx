import type { JSX } from "preact";
import { type Legend, rampAt } from "../wasm.ts";
import { Swatch } from "./glyph.tsx";

const MOST_IN_LEGEND = 26;

export function ClassLegend({ classes }: { classes: string[] }): JSX.Element {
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

export function ColumnLegend({ legend: { title, entries, more, ends } }: { legend: Legend }): JSX.Element {
  const background = `linear-gradient(to right, ${[0, 1, 2, 3].map((stop) => rampAt(stop / 3))})`;
  return (
    <ul class="legend" aria-label="Colours">
      <li>{title}:</li>
      {ends && (
        <li>
          {ends[0]} <i class="ramp" style={{ background }} /> {ends[1]}
        </li>
      )}
      {entries.map(([label, name]) => (
        <li key={label}>
          <Swatch label={label} /> {name}
        </li>
      ))}
      {more > 0 && <li>and {more} more</li>}
    </ul>
  );
}
