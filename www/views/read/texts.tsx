import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { setTexts } from "../../store/actions/read.ts";
import { LANDING } from "../../store/document.ts";
import { Exhibits } from "../../ui/exhibits.tsx";
import { useExportable } from "../../ui/exportables.ts";
import { FileButton, Select } from "../../ui/fields.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { usePainter, useTreeStrip } from "../../ui/painter.ts";
import { Folder } from "../../ui/panel.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import { Stale } from "../../ui/stale.tsx";
import { type Figure, type Text, textOf } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { LANGUAGES } from "./languages.ts";

/** More than is compared, so that the core can say that it cut a text short. */
const MOST_BYTES = 64_000;

function Tree({ figure }: { figure: Figure }): JSX.Element {
  const painter = usePainter(useRef(null));
  const canvas = useTreeStrip(painter);
  useExportable({ name: "Tree of texts", svg: () => painter.map.treeSvg() });
  useEffect(() => painter.show(figure.layout, figure.picture), [painter, figure]);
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
  const { act, chosen, ui } = useWorkspace();
  const texts = chosen("read").texts ?? LANGUAGES;
  const { compressor } = chosen("read");
  const adjust = (change: Parameters<typeof setTexts>[0]): void => act(setTexts(change));
  const { value, error, progress, stale, cancel } = useAnswer(LANDING.source, {
    kind: "texts",
    texts,
    deflate: compressor === "deflate",
  });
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
      (opened) => adjust({ texts: [...(chosen("read").texts ?? texts), ...opened] }),
      (error: Error) => ui.warn(error.message),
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
      <Stale when={stale}>{value && <Tree figure={value.tree} />}</Stale>
      <div class="reasons">
        <Stale when={stale}>
          <Exhibits exhibits={value?.exhibits} />
        </Stale>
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
            onChange={(compressor) => adjust({ compressor })}
          />
          <Folder id="texts" title="Edit the texts" aside={texts.length}>
            <ul class="stack">
              {texts.map((text, index) => (
                <Editor
                  key={text}
                  text={text}
                  onChange={(changed) =>
                    adjust({ texts: changed ? texts.with(index, changed) : texts.toSpliced(index, 1) })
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
