import type { JSX } from "preact";
import type { Reader } from "../../wasm.ts";
import { MethodSelect, MethodSettings } from "../cluster/method-panel.tsx";
import { useAnswer } from "../parts/answer.ts";
import { TileFace } from "../parts/exhibits.tsx";
import { Folder } from "../parts/panel.tsx";
import { Settings } from "../parts/settings.tsx";
import { catalogue, engine } from "../services.ts";
import { chosen, type Options } from "../state.ts";
import { setOptions } from "./choices.ts";
import type { Pupil } from "./pupil.ts";

function RowPicker({ name, pupil: { options, ready } }: { name: string; pupil: Pupil }): JSX.Element {
  const source = chosen("source");
  const { value: candidates = [] } = useAnswer(
    (control) => engine.ask("candidates", control, source, { method: "knn" }),
    [source],
  );
  const picked = Array.isArray(options[name]) ? (options[name] as number[]) : [];
  const toggle = (row: number): void => {
    const rows = picked.includes(row) ? picked.filter((other) => other !== row) : [...picked, row];
    setOptions({ ...options, [name]: rows.length ? rows : undefined });
  };
  return (
    <div class="tiles choices" aria-busy={!ready}>
      {candidates.map(([row, tile]) => (
        <button key={row} type="button" aria-pressed={picked.includes(row)} onClick={() => toggle(row)}>
          <TileFace {...tile} />
        </button>
      ))}
    </div>
  );
}

export function ReaderSettings({ reader: { about }, pupil }: { reader: Reader; pupil: Pupil }): JSX.Element {
  const { options } = pupil;
  const nested = about.settings.find(({ accepts }) => accepts.kind === "clustering");
  if (nested) {
    const clustering = (options[nested.name] ?? { method: "kmeans" }) as Options;
    const set = (changed: Options): void => setOptions({ ...options, [nested.name]: changed });
    return (
      <>
        <MethodSelect options={clustering} source={chosen("source")} onChange={({ method }) => set({ method })} />
        <MethodSettings options={clustering} onChange={set} automatic="k" />
      </>
    );
  }
  const byHand = about.settings.filter(({ accepts }) => accepts.kind === "choice" && accepts.rows);
  return (
    <Settings settings={[...about.settings, ...catalogue.readerSettings]} options={options} onChange={setOptions}>
      {byHand.map(({ name, label }) => (
        <Folder key={name} title={`Pick ${label.toLowerCase()} by hand`}>
          <RowPicker name={name} pupil={pupil} />
        </Folder>
      ))}
    </Settings>
  );
}
