import type { JSX } from "preact";
import { Formulas } from "../../ui/formula.tsx";
import { Glyph, Swatch } from "../../ui/glyph.tsx";
import type { Point } from "../../ui/pointers.ts";
import type { RowInfo, Subject } from "../../wasm.ts";
import { useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

export interface Pointed {
  subject: Subject;
  at: Point;
  /** Whether the card opens leftwards and upwards, to stay inside the map. */
  flip: [boolean, boolean];
}

function Row({ name, class: known, label, cluster, shades, values }: RowInfo): JSX.Element {
  return (
    <div class="row-info">
      {shades && <Glyph shades={shades} />}
      <div>
        <b>{name}</b>
        {known && <span> · {known}</span>}
        <div>
          <Swatch label={label} /> {cluster}
        </div>
        <dl>
          {values.map(([name, text]) => (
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

/** The row, centre or node under the pointer, with what the method computes about it. */
export function PointedCard({ subject, at: [x, y], flip }: Pointed): JSX.Element | null {
  const isSealed = useWorkspace().taking.isSealed.value;
  const row = useFrameAnswer(subject.kind === "row" ? { kind: "row", row: subject.index } : undefined);
  const { value: formulas = [], stale } = useFrameAnswer(isSealed ? undefined : { kind: "arithmetic", subject });
  if (!row.value && !formulas.length) return null;
  // It slides as far as it must to stay inside, which on a phone is further than a flip.
  const across = flip[0] ? `max(-100% - 14px, ${-x}px)` : `min(14px, 100cqw - 100% - ${x}px)`;
  const translate = `${across} ${flip[1] ? "calc(-100% - 14px)" : "14px"}`;
  return (
    <div
      class={stale ? "row-card stale" : "row-card"}
      role="tooltip"
      style={{ left: `${x}px`, top: `${y}px`, translate }}
    >
      {row.value && <Row {...row.value} />}
      <div class="fading">
        <Formulas formulas={formulas} />
      </div>
    </div>
  );
}
