import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Figure } from "../../engine/engine.ts";
import { type Text, textOf } from "../../wasm.ts";
import { useFigure } from "../export/figures.ts";
import { tell } from "../notice.tsx";
import { useAnswer } from "../parts/answer.ts";
import { Exhibits } from "../parts/exhibits.tsx";
import { FileButton, Select } from "../parts/fields.tsx";
import { IconButton } from "../parts/icon.tsx";
import { useLook } from "../parts/look.ts";
import { usePainter } from "../parts/painter.ts";
import { Folder } from "../parts/panel.tsx";
import { ProgressBar } from "../parts/progress.tsx";
import { engine } from "../services.ts";
import { chosen, LANDING, state } from "../state.ts";
import { adjust } from "./choices.ts";
import { LANGUAGES } from "./languages.ts";

/** More than is compared, so that the core can say that it cut a text short. */
const MOST_BYTES = 64_000;

function Tree({ figure }: { figure: Figure }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(useRef(null));
  const look = useLook(canvas);
  useFigure("Tree of texts", canvas, () => painter.map.treeSvg());
  useEffect(() => {
    painter.also = () => canvas.current && look && painter.map.paintTree(canvas.current, look);
    painter.show(figure.layout, figure.picture);
  }, [painter, figure, look]);
  return (
    <div class="stage text-tree">
      <canvas ref={canvas} role="img" aria-label="The texts in a tree, by average compression distance" />
    </div>
  );
}

function Editor({ text, onChange }: { text: Text; onChange: (text?: Text) => void }): JSX.Element {
  const field = (key: keyof Text): object => ({
    defaultValue: text[key],
    onChange: (event: Event) => onChange({ ...text, [key]: (event.target as HTMLInputElement).value }),
  });
  return (
    <li class="text-editor">
      <input type="text" aria-label="Name" {...field("name")} />
      <input type="text" aria-label={`Class of ${text.name}`} placeholder="class unknown" {...field("class")} />
      <IconButton icon="close" label={`Remove ${text.name}`} onClick={() => onChange()} />
      <textarea aria-label={`Text of ${text.name}`} {...field("body")} />
    </li>
  );
}

export function Texts(): JSX.Element {
  const texts = chosen("read").texts ?? LANGUAGES;
  const [compressor, setCompressor] = useState("ppm");
  const { value, error, progress, cancel } = useAnswer(
    (control) => engine.ask("texts", control, LANDING.source, texts, compressor === "deflate"),
    [texts, compressor],
  );
  const pasted = useRef<HTMLTextAreaElement>(null);
  const addPasted = (): void => {
    if (!pasted.current?.value.trim()) return;
    adjust({ texts: [...texts, { name: `Text ${texts.length + 1}`, class: "", body: pasted.current.value }] });
    pasted.current.value = "";
  };
  const open = async (files: File[]): Promise<void> => {
    const read = async (file: File): Promise<Text> => ({
      name: file.name.replace(/\.\w+$/, ""),
      class: "",
      body: textOf(new Uint8Array(await file.arrayBuffer())).slice(0, MOST_BYTES),
    });
    await Promise.all(files.map(read)).then(
      (opened) => adjust({ texts: [...(state.peek().read.texts ?? texts), ...opened] }),
      (error: Error) => tell(error.message),
    );
  };
  return (
    <section class="stack" aria-label="Texts">
      <h2>Texts, by compression</h2>
      <p class="quiet">
        Compression needs no features. A text is read as the class of the text that it compresses best with.
      </p>
      {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      {error && <p role="alert">{error.message}</p>}
      {value && <Tree figure={value} />}
      <div class="reasons">
        <div class="stack">
          <Exhibits exhibits={value?.exhibits} />
        </div>
        <div class="stack">
          <textarea ref={pasted} rows={3} aria-label="A text to read" placeholder="Paste a text to read" />
          <div class="row fill">
            <button type="button" onClick={addPasted}>
              Add the text
            </button>
            <FileButton label="Open texts" multiple onFiles={open} />
          </div>
          <Select
            label="Compressor"
            value={compressor}
            choices={[
              ["ppm", "PPM"],
              ["deflate", "Deflate"],
            ]}
            onChange={setCompressor}
          />
          <Folder title="Edit the texts" aside={texts.length}>
            <ul class="stack">
              {texts.map((text, place) => (
                <Editor
                  key={text}
                  text={text}
                  onChange={(changed) =>
                    adjust({ texts: changed ? texts.with(place, changed) : texts.toSpliced(place, 1) })
                  }
                />
              ))}
            </ul>
            <button
              type="button"
              onClick={() =>
                adjust({ texts: texts.filter((text) => !LANGUAGES.some(({ body }) => body === text.body)) })
              }
            >
              Remove the example
            </button>
          </Folder>
        </div>
      </div>
    </section>
  );
}
