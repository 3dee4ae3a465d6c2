import type { ComponentChildren, JSX } from "preact";
import { Tiles } from "../parts/exhibits.tsx";
import { Glyph } from "../parts/glyph.tsx";
import { Panel } from "../parts/panel.tsx";
import { update } from "../state.ts";
import { Pad } from "./pad.tsx";
import { reading } from "./reading.ts";

export function PadPanel({ children }: { children?: ComponentChildren }): JSX.Element {
  const { label, shades, nearest } = reading.value;
  const inked = shades.length > 0;
  return (
    <Panel
      title="Draw"
      class="pad-panel"
      aside={
        <button type="button" class="small" onClick={() => update({ strokes: [] })}>
          Clear
        </button>
      }
    >
      <Pad />
      <div class="verdict">
        <Glyph shades={shades} />
        <span class="quiet">reads as</span>
        <output aria-label="Reading">{inked ? (label ?? "?") : ""}</output>
        {children}
      </div>
      {inked && (
        <figure>
          <figcaption>Nearest prototypes, with their distances</figcaption>
          <Tiles tiles={nearest} />
        </figure>
      )}
    </Panel>
  );
}
