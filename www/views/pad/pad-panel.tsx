import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { DRAW, draw, setAlphabet } from "../../store/actions/read.ts";
import { setNib } from "../../store/actions/view.ts";
import { Bars, Tiles } from "../../ui/exhibits.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Glyph } from "../../ui/glyph.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Folder, Panel } from "../../ui/panel.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { Ink, Pad, SIDE } from "./pad.tsx";
import { Teach } from "./teach.tsx";

function Stages(): JSX.Element {
  const { chosen, reading } = useWorkspace();
  const { ink, shades, candidates } = reading.value;
  const dots = ink.flatMap((line) => Array.from({ length: 32 }, (_, dot) => ((line >>> dot) & 1) * 255));
  return (
    <>
      <div class="stages">
        <figure>
          <svg class="glyph" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
            <Ink strokes={chosen("strokes")} cells={chosen("cells")} />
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

/** In `full`, the stages are open and the prototypes are left to the readers beside it. */
export function PadPanel({ full = false, children }: { full?: boolean; children?: ComponentChildren }): JSX.Element {
  const { act, chosen, reading, store, undo } = useWorkspace();
  const { label, shades, nearest } = reading.value;
  const nib = chosen("nib");
  const canUndo = useComputed(() => store.history.value.past.at(-1)?.name === DRAW).value;
  const inked = shades.length > 0;
  const alphabets = (
    <Segments
      label="Alphabet"
      value={chosen("alphabet")}
      choices={[
        ["digits", "0–9"],
        ["capitals", "A–Z"],
      ]}
      onChange={(alphabet) => act(setAlphabet(alphabet, store.document.peek()))}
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
          onChange={(picked) => act(setNib(picked))}
        />
        <IconButton icon="undo" label="Take back the last stroke" disabled={!canUndo} onClick={undo} />
        <button type="button" onClick={() => act(draw({}))}>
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
        <Folder id="stages" title="How it reads" startOpen={full}>
          <Stages />
        </Folder>
        <Teach />
      </div>
    </Panel>
  );
}
