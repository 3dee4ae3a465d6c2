import type { JSX } from "preact";
import { clusterName } from "../../ui/format.ts";
import { Glyph, Swatch } from "../../ui/glyph.tsx";
import type { Point } from "../../ui/pointers.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

export interface Pointed {
  row: number;
  at: Point;
  /** Whether the card opens leftwards and upwards, to stay inside the map. */
  flip: [boolean, boolean];
}

/** The row under the pointer. */
export function RowCard({ row, at: [x, y], flip }: Pointed): JSX.Element | null {
  const frame = useWorkspace().run.shown.value;
  const { value } = useAnswer(frame?.source, frame && { kind: "row", run: frame.run, row });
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
