import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "../format.ts";
import { tell } from "../notice.tsx";
import { download } from "../parts/download.tsx";
import { FileButton } from "../parts/fields.tsx";
import { IconButton } from "../parts/icon.tsx";
import { Folder } from "../parts/panel.tsx";
import { LONGEST_NAME } from "../share/format.ts";
import { currentDrawing, reading } from "./drawing.ts";
import { Marks, SIDE } from "./pad.tsx";
import { forget, isRemembered, openCharacters, taught, teach, toFile } from "./taught.ts";

export function Teach(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const names = [...new Set(taught.value.map(({ name }) => name))];
  const examplesOf = (wanted: string): typeof taught.value => taught.value.filter(({ name }) => name === wanted);
  // Not a form, since sandboxed frames may not submit one.
  const add = (): void => {
    const name = input.current?.value.trim();
    if (!reading.peek().counts.length) tell("Draw the character first, and then name it.");
    else if (!name) tell("Type what this character is called, such as 7, ß or heart.");
    else teach([{ name, ...currentDrawing() }]);
  };
  return (
    <Folder title="Teach it" aside={names.length ? counted(names.length, "character") : "or correct it"}>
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
              <Marks strokes={[]} cells={[]} {...examplesOf(name).at(-1)} />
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
          onClick={() => download("characters.json", toFile(taught.value), "application/json")}
        >
          Save characters
        </button>
        <FileButton label="Open characters" accept=".json" onFiles={([file]) => file && openCharacters(file)} />
      </div>
    </Folder>
  );
}
