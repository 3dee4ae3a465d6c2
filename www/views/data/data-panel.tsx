import type { JSX } from "preact";
import prepared from "../../../build/thumbnails.json" with { type: "json" };
import { catalogue } from "../../catalogue.ts";
import { openAlphabet, openSample } from "../../store/actions/data.ts";
import { setSubset } from "../../store/actions/run.ts";
import type { Edit } from "../../store/store.ts";
import { Dots } from "../../ui/dots.tsx";
import { FileButton, Tick } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Panel } from "../../ui/panel.tsx";
import { isNarrow } from "../../ui/theme.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Part } from "../common/part.tsx";
import { DeleteButton } from "./delete-dialog.tsx";

const THUMBNAILS: Record<string, number[][]> = prepared;
const ALPHABET_HINT = "Your own symbols. Draw a few examples of each, and see them mapped, clustered and learnt.";

function Thumbnail({ name }: { name: string }): JSX.Element {
  const dots = THUMBNAILS[name] ?? [];
  return dots.length ? <Dots dots={dots} size={dots.length < 40 ? 13 : 6} /> : <Icon name="brush" />;
}

function Choices(): JSX.Element {
  const { act, characters, chosen, isFree, opening } = useWorkspace();
  const source = chosen("source");
  const current = catalogue.samples.find(({ name }) => source.kind === "sample" && name === source.name);
  const ownHint =
    source.kind === "alphabet" ? ALPHABET_HINT : `“${source.name}” stays in this tab; nothing is uploaded.`;
  const open = (edit: Edit): void => {
    act(edit);
    // On a phone this panel stands far below what it changes.
    if (isNarrow.peek()) scrollTo({ top: 0 });
  };
  return (
    <Panel title="Data" class="data">
      <div class="thumbnails">
        {catalogue.samples.map(({ name, label, hint }) => (
          <button
            key={name}
            type="button"
            title={hint}
            aria-pressed={name === current?.name}
            onClick={() => open(openSample(name))}
          >
            <Thumbnail name={name} />
            {label}
          </button>
        ))}
        <button
          type="button"
          title={ALPHABET_HINT}
          aria-label="Your alphabet"
          aria-pressed={source.kind === "alphabet"}
          onClick={() => open(openAlphabet(characters.source.peek()))}
        >
          <Icon name="symbols" />
          Alphabet
        </button>
      </div>
      <p class="quiet">{current?.hint ?? ownHint}</p>
      {current?.name === "digits" && (
        <Tick
          label="Add 3,380 pen-drawn and generated ones"
          checked={source.penDrawn === true}
          onChange={(both) => act(setSubset({ penDrawn: both || undefined }))}
        />
      )}
      {source.kind === "table" && (
        <button type="button" onClick={() => opening.review(source)}>
          Columns and format…
        </button>
      )}
      {isFree("data") && (
        <>
          <div class="row fill">
            <FileButton label="Open a table" onFiles={([file]) => file && opening.table(file)} />
            <FileButton label="Open a picture" accept="image/*" onFiles={([file]) => file && opening.picture(file)} />
          </div>
          <div class="row spread">
            <small>Or drop, or paste cells.</small>
            <DeleteButton />
          </div>
        </>
      )}
    </Panel>
  );
}

export function DataPanel(): JSX.Element {
  return (
    <Part name="data">
      <Choices />
    </Part>
  );
}
