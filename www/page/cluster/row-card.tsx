import type { JSX } from "preact";
import { clusterName } from "../format.ts";
import { useAnswer } from "../parts/answer.ts";
import { Glyph, Swatch } from "../parts/glyph.tsx";
import { engine } from "../services.ts";
import type { Point } from "./navigation.ts";
import { shown } from "./run.ts";

export interface Pointed {
  row: number;
  at: Point;
  /** Whether the card opens leftwards and upwards, to stay inside the map. */
  flip: [boolean, boolean];
}

/** The row under the pointer. */
export function RowCard({ row, at: [x, y], flip }: Pointed): JSX.Element | null {
  const frame = shown.value;
  const { value } = useAnswer(
    (control) => frame && engine.ask("row", control, frame.source, frame.request, row),
    [row, frame],
  );
  if (!value) return null;
  const shift = flip.map((flipped) => (flipped ? "calc(-100% - 14px)" : "14px")).join(" ");
  return (
    <div class="row-card" role="tooltip" style={{ left: `${x}px`, top: `${y}px`, translate: shift }}>
      {value.shades && <Glyph shades={value.shades} />}
      <div>
        <b>{value.name}</b>
        {value.class && <span> · {value.class}</span>}
        <div>
          <Swatch label={value.label} /> {clusterName(value.label)}
        </div>
        <dl>
          {value.values.map(([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}
