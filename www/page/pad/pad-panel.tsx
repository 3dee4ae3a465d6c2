import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Alphabet } from "../../core.ts";
import { openSample } from "../data/open.ts";
import { Bars, Tiles } from "../parts/exhibits.tsx";
import { Segments } from "../parts/fields.tsx";
import { Glyph } from "../parts/glyph.tsx";
import { IconButton } from "../parts/icon.tsx";
import { Folder, Panel } from "../parts/panel.tsx";
import { isFree } from "../share/parts.tsx";
import { chosen, state, update } from "../state.ts";
import { earlier, reading, redraw, undoDrawing } from "./drawing.ts";
import { Marks, type Nib, Pad, SIDE } from "./pad.tsx";
import { Teach } from "./teach.tsx";

function Stages(): JSX.Element {
  const { ink, shades, candidates } = reading.value;
  const dots = ink.flatMap((line) => Array.from({ length: 32 }, (_, dot) => ((line >>> dot) & 1) * 255));
  return (
    <>
      <div class="stages">
        <figure>
          <svg class="glyph" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
            <Marks strokes={chosen("strokes")} cells={chosen("cells")} />
          </svg>
          <figcaption>Strokes</figcaption>
        </figure>
        →
        <figure>
          <Glyph shades={dots} />
          <figcaption>32×32 ink</figcaption>
        </figure>
        →
        <figure>
          <Glyph shades={shades} />
          <figcaption>8×8 counts</figcaption>
        </figure>
      </div>
      {candidates.length > 0 && (
        <figure>
          <figcaption>The reading and its runners-up</figcaption>
          <Bars bars={candidates} />
        </figure>
      )}
    </>
  );
}

/** The bundled digits and capitals go with the pad's alphabet; the user's own data stay. */
function switchTo(alphabet: Alphabet): void {
  if (state.peek().source.kind === "sample" && isFree("data")) openSample(alphabet);
  else update({ alphabet });
}

/** In `full`, the stages are open and the prototypes are left to the readers beside it. */
export function PadPanel({ full = false, children }: { full?: boolean; children?: ComponentChildren }): JSX.Element {
  const { label, shades, nearest } = reading.value;
  const [nib, setNib] = useState<Nib>("ink");
  const inked = shades.length > 0;
  const alphabets = (
    <Segments
      label="Alphabet"
      value={chosen("alphabet")}
      choices={[
        ["digits", "0–9"],
        ["capitals", "A–Z"],
      ]}
      onChange={switchTo}
    />
  );
  return (
    <Panel title="Draw" class="pad-panel" aside={alphabets}>
      <Pad nib={nib} />
      <div class="row spread">
        <Segments
          label="Draw with"
          value={nib}
          choices={[
            ["ink", "Ink"],
            ["cells", "Cells"],
            ["eraser", "Erase"],
          ]}
          onChange={setNib}
        />
        <IconButton icon="undo" label="Undo" disabled={!earlier.value.length} onClick={undoDrawing} />
        <button type="button" onClick={() => redraw({})}>
          Clear
        </button>
      </div>
      <div class="verdict">
        <Glyph shades={shades} />
        <span class="quiet">reads as</span>
        <output aria-label="Reading">{inked ? (label ?? "?") : ""}</output>
        {children}
      </div>
      {inked && !full && (
        <figure>
          <figcaption>Nearest prototypes, with their distances</figcaption>
          <Tiles tiles={nearest} />
        </figure>
      )}
      <div>
        <Folder title="How it reads" startOpen={full}>
          <Stages />
        </Folder>
        <Teach />
      </div>
    </Panel>
  );
}
