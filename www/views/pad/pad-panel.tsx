import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { DRAW, draw, setAlphabet } from "../../store/actions/read.ts";
import { setNib } from "../../store/actions/view.ts";
import { Segments } from "../../ui/fields.tsx";
import { Glyph } from "../../ui/glyph.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Folder, Panel } from "../../ui/panel.tsx";
import { isNarrow } from "../../ui/theme.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Pad } from "./pad.tsx";
import { Stages } from "./stages.tsx";
import { Teach } from "./teach.tsx";

export function Reading(): JSX.Element {
  const { label, shades } = useWorkspace().reading.value;
  return (
    <output aria-label="Reading" style={{ "--letters": [...(label ?? "?")].length }}>
      {shades.length ? (label ?? "?") : ""}
    </output>
  );
}

/** In `full`, the stages start open, unless they would push all else off a phone. */
export function PadPanel({ full = false, children }: { full?: boolean; children?: ComponentChildren }): JSX.Element {
  const { act, chosen, reading, store, undo } = useWorkspace();
  const { shades, sentence, isDisputed } = reading.value;
  const nib = chosen("nib");
  const canUndo = useComputed(() => store.history.value.past.at(-1)?.name === DRAW).value;
  // While examples are collected, nothing may come and go above the buttons that add them.
  const isCollecting = chosen("source").kind === "alphabet";
  const tellsWhy = isDisputed && !isCollecting;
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
      <Pad />
      <div class="row spread nibs">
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
        <Glyph shades={shades.at(-1) ?? []} />
        <span class="quiet">reads as</span>
        <Reading />
        {!isCollecting && children}
      </div>
      {tellsWhy && <p class="quiet disputed">{sentence}</p>}
      <div class="pad-folders">
        <Teach />
        <Folder id="stages" title="How it reads" startOpen={full && !isNarrow.value}>
          <Stages withSentence={!tellsWhy} />
        </Folder>
      </div>
    </Panel>
  );
}
