import type { JSX } from "preact";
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
