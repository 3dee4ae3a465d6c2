import type { JSX } from "preact";
import { catalogue } from "../../catalogue.ts";
import { setReaderOptions } from "../../store/actions/read.ts";
import type { Options } from "../../store/document.ts";
import { TileFace } from "../../ui/exhibits.tsx";
import { Folder } from "../../ui/panel.tsx";
import { Settings } from "../../ui/settings.tsx";
import type { Reader } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { MethodSelect, MethodSettings } from "../common/method-fields.tsx";
import type { TrainedModel } from "./trained.ts";

function RowPicker({
  name,
  model: { options, ready, evaluation },
}: {
  name: string;
  model: TrainedModel;
}): JSX.Element {
  const { act, chosen } = useWorkspace();
  const { value: candidates = [] } = useAnswer(chosen("source"), { kind: "candidates", options: { method: "knn" } });
  const picked = Array.isArray(options[name]) ? (options[name] as number[]) : [];
  const toggle = (row: number): void => {
    const rows = picked.includes(row) ? picked.filter((other) => other !== row) : [...picked, row];
    act(setReaderOptions({ ...options, [name]: rows.length ? rows : undefined }));
  };
  return (
    <div class="tiles choices" aria-busy={!ready}>
      <p class="picked" aria-live="polite">
        {picked.length ? `With the ${picked.length} picked, and one for each other class` : "With none picked"}:{" "}
        {ready ? evaluation.value?.score : "…"}
      </p>
      {candidates.map(([row, tile]) => (
        <button key={row} type="button" aria-pressed={picked.includes(row)} onClick={() => toggle(row)}>
          <TileFace {...tile} />
        </button>
      ))}
    </div>
  );
}

export function ReaderSettings({ reader: { about }, model }: { reader: Reader; model: TrainedModel }): JSX.Element {
  const { act, chosen } = useWorkspace();
  const { options } = model;
  const nested = about.settings.find(({ accepts }) => accepts.kind === "clustering");
  if (nested) {
    const clustering = (options[nested.name] ?? { method: "kmeans" }) as Options;
    const set = (changed: Options): void => act(setReaderOptions({ ...options, [nested.name]: changed }));
    return (
      <>
        <MethodSelect options={clustering} source={chosen("source")} onChange={({ method }) => set({ method })} />
        <MethodSettings options={clustering} onChange={set} automatic="k" />
      </>
    );
  }
  const byHand = about.settings.filter(({ accepts }) => accepts.kind === "choice" && accepts.rows);
  return (
    <Settings
      settings={[...about.settings, ...catalogue.readerSettings]}
      options={options}
      onChange={(changed) => act(setReaderOptions(changed))}
    >
      {byHand.map(({ name, label }) => (
        <Folder key={name} id={name} title={`Pick ${label.toLowerCase()} by hand`}>
          <RowPicker name={name} model={model} />
        </Folder>
      ))}
    </Settings>
  );
}
