import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { fromFile, toFile } from "../../store/characters.ts";
import { type Example, LONGEST_NAME } from "../../store/document.ts";
import { download } from "../../ui/download.tsx";
import { FileButton } from "../../ui/fields.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Folder } from "../../ui/panel.tsx";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Ink, SIDE } from "./pad.tsx";

export function Teach(): JSX.Element {
  const { characters, chosen, reading, ui } = useWorkspace();
  const { taught, isRemembered } = characters;
  const input = useRef<HTMLInputElement>(null);
  const names = [...new Set(taught.value.map(({ name }) => name))];
  const examplesOf = (wanted: string): typeof taught.value => taught.value.filter(({ name }) => name === wanted);
  const teach = (failure: string, examples: () => Promise<Example[]>): Promise<void> =>
    examples()
      .then((given) => characters.teach(given))
      .then(
        () => ui.dismiss(),
        (error: Error) => ui.warn(`${failure}: ${error.message}.`),
      );
  // Not a form, since sandboxed frames may not submit one.
  const add = (): void => {
    const name = input.current?.value.trim();
    if (!reading.peek().counts.length) ui.warn("Draw the character first, and then name it.");
    else if (!name) ui.warn("Type what this character is called, such as 7, ß or heart.");
    else
      void teach("This cannot be taught", async () => [{ name, strokes: chosen("strokes"), cells: chosen("cells") }]);
  };
  const forget = (name: string): void => {
    const gone = characters.forget(name);
    ui.inform(`“${name}” is forgotten.`, { label: "Bring it back", apply: () => characters.teach(gone) });
  };
  const open = (file: File): Promise<void> =>
    teach(`“${file.name}” cannot be opened`, () => file.text().then(fromFile));
  return (
    <Folder id="teach" title="Teach it" aside={names.length ? counted(names.length, "character") : "or correct it"}>
      <p class="quiet">Draw any character or symbol, and name it. Two or three examples are better than one.</p>
      <div class="teach">
        <input
          ref={input}
          type="text"
          aria-label="This drawing is"
          placeholder="This drawing is…"
          maxLength={LONGEST_NAME}
          onKeyDown={({ key }) => key === "Enter" && add()}
        />
        <button type="button" onClick={add}>
          Teach
        </button>
      </div>
      <ul class="taught">
        {names.map((name) => (
          <li key={name}>
            <svg class="glyph" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
              <Ink strokes={[]} cells={[]} {...examplesOf(name).at(-1)} />
            </svg>
            <b>{name}</b>
            <span class="quiet">{counted(examplesOf(name).length, "example")}</span>
            <IconButton icon="close" label={`Forget ${name}`} onClick={() => forget(name)} />
          </li>
        ))}
      </ul>
      {!isRemembered.value && (
        <p class="quiet">
          This browser or site will not keep taught characters. Save them to a file to have them next time.
        </p>
      )}
      <div class="row fill">
        <button
          type="button"
          disabled={!names.length}
          onClick={() => download(ui, "characters.json", toFile(taught.value), "application/json")}
        >
          Save characters
        </button>
        <FileButton label="Open characters" accept=".json" onFiles={([file]) => file && open(file)} />
      </div>
    </Folder>
  );
}
