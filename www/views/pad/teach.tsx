import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openAlphabet } from "../../store/actions/data.ts";
import { forget, teach } from "../../store/actions/read.ts";
import { fromFile, toFile } from "../../store/characters.ts";
import { type Example, LONGEST_NAME } from "../../store/document.ts";
import { download } from "../../ui/download.tsx";
import { FileButton } from "../../ui/fields.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Folder } from "../../ui/panel.tsx";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Sketch } from "./pad.tsx";

function Taught({ name, onAdd }: { name: string; onAdd: () => void }): JSX.Element {
  const { act, characters, ui, undo } = useWorkspace();
  const examples = characters.taught.value.filter((example) => example.name === name);
  const remove = (gone: Example[], what: string): void => {
    act(forget(gone));
    ui.inform(`${what} is forgotten.`, { label: "Bring it back", apply: undo });
  };
  return (
    <li>
      <b>{name}</b>
      <IconButton icon="plus" label={`Teach the drawing as ${name}`} onClick={onAdd} />
      <IconButton icon="close" label={`Forget ${name}`} onClick={() => remove(examples, `“${name}”`)} />
      <div class="examples">
        {examples.map((example, index) => (
          <button
            key={index}
            type="button"
            aria-label={`Forget example ${index + 1} of ${name}`}
            title="Forget this example"
            onClick={() => remove([example], `That example of “${name}”`)}
          >
            <Sketch {...example} />
          </button>
        ))}
      </div>
    </li>
  );
}

export function Teach(): JSX.Element {
  const { act, characters, chosen, isFree, store, ui } = useWorkspace();
  const [names, isData] = [characters.names.value, chosen("source").kind === "alphabet"];
  const input = useRef<HTMLInputElement>(null);
  const teachNew = (examples: Example[], isDrawn?: boolean): void => {
    const unknown = characters.unknown(examples);
    if (unknown.length) act(teach(unknown, isDrawn));
    else ui.inform("That is taught already.");
  };
  const add = (name = ""): void => {
    const { strokes, cells, alphabet } = store.document.peek();
    if (!strokes.length && !cells.length) ui.warn("Draw the character first, and then name it.");
    else if (!name) ui.warn("Type what this character is called, such as 7, ß or heart.");
    else teachNew([{ name, strokes, cells, alphabet }], true);
  };
  // Not a form, since sandboxed frames may not submit one.
  const addTyped = (): void => add(input.current?.value.trim());
  const open = (file: File): Promise<void> =>
    file
      .text()
      .then((text) => teachNew(fromFile(text)))
      .catch((error: Error) => ui.warn(`“${file.name}” cannot be opened: ${error.message}.`));
  const save = (): void => {
    characters.refresh();
    download(ui, "characters.json", toFile(characters.taught.peek()), "application/json");
  };
  return (
    <Folder id="teach" title="Teach it" aside={names.length ? counted(names.length, "character") : "or correct it"}>
      <div class="teach">
        <input
          ref={input}
          type="text"
          aria-label="This drawing is"
          placeholder="This drawing is…"
          maxLength={LONGEST_NAME}
          onKeyDown={({ key }) => key === "Enter" && addTyped()}
        />
        <button type="button" onClick={addTyped}>
          Teach
        </button>
      </div>
      {!names.length && (
        <p class="quiet">Draw any character or symbol, and name it. A few examples are better than one.</p>
      )}
      <ul class="taught">
        {names.map((name) => (
          <Taught key={name} name={name} onAdd={() => add(name)} />
        ))}
      </ul>
      {names.length > 0 && !isData && isFree("data") && (
        <button type="button" onClick={() => act(openAlphabet(characters.source.peek()))}>
          Use them as data
        </button>
      )}
      {characters.apart.value && (
        <p class="quiet">
          This alphabet came with the link, and lasts as long as this tab. Your own characters are set aside meanwhile.
        </p>
      )}
      {!characters.isRemembered.value && (
        <p class="quiet">
          This browser or site will not keep taught characters. Save them to a file to have them next time.
        </p>
      )}
      <div class="row fill">
        <button type="button" disabled={!names.length} onClick={save}>
          Save characters
        </button>
        <FileButton label="Open characters" accept=".json" onFiles={([file]) => file && open(file)} />
      </div>
    </Folder>
  );
}
