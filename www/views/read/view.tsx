import type { JSX } from "preact";
import { catalogue } from "../../catalogue.ts";
import { setQuery } from "../../store/actions/read.ts";
import { setOptions, setSubset } from "../../store/actions/run.ts";
import { showReader } from "../../store/actions/view.ts";
import { TileFace } from "../../ui/exhibits.tsx";
import { Tick } from "../../ui/fields.tsx";
import { percent } from "../../ui/format.ts";
import { IconButton } from "../../ui/icon.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Stale } from "../../ui/stale.tsx";
import type { DataInfo, Query } from "../../wasm.ts";
import { useInfo } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Features } from "../common/features.tsx";
import { RowsInUse } from "../common/in-force.tsx";
import { Part } from "../common/part.tsx";
import { Trouble } from "../common/trouble.tsx";
import { DataPanel } from "../data/data-panel.tsx";
import { TableNotes } from "../data/table-notes.tsx";
import { PadPanel } from "../pad/pad-panel.tsx";
import { Reasons } from "./reasons.tsx";
import { Texts } from "./texts.tsx";
import { type TrainedModel, useTrained } from "./trained.ts";

function Card({
  label,
  model: { evaluation, explanation, options, ready },
}: {
  label: string;
  model: TrainedModel;
}): JSX.Element {
  const { act, chosen } = useWorkspace();
  const answer = explanation.value;
  return (
    <button
      type="button"
      aria-pressed={chosen("read").open === options.method}
      onClick={() => act(showReader(options.method))}
    >
      <span>{label}</span>
      <b title={answer?.label} class={(answer?.label.length ?? 0) > 3 ? "long" : ""}>
        {answer?.label ?? (evaluation.error ? "–" : "…")}
      </b>
      <small>
        {ready && evaluation.value
          ? `${percent(evaluation.value.accuracy)} right`
          : evaluation.stale
            ? `training ${percent(evaluation.progress?.fraction ?? 0, 0)}`
            : "not trained"}
      </small>
    </button>
  );
}

function Readers({ info }: { info: DataInfo }): JSX.Element {
  const { act, chosen, opening, reading, store } = useWorkspace();
  const { open, query: picked } = chosen("read");
  const { counts } = reading.value;
  const query: Query = info.glyphs && counts.length ? { kind: "counts", counts } : picked;
  const ask = (row: number): void => act(setQuery({ kind: "heldOut", row }, store.document.peek()));
  // The list of readers never changes, so neither does the order of these hooks.
  const models = catalogue.readers.map((reader) => ({ reader, model: useTrained(reader.about.name, query) }));
  const shown = models.find(({ reader }) => reader.about.name === open);
  const subject = models.find(({ model }) => model.explanation.value)?.model.explanation.value?.subject;
  const row = query.kind === "heldOut" ? query.row : -1;
  return (
    <section class="panel" aria-label="Readers">
      <header class="subject">
        <h2>
          {query.kind === "counts"
            ? "Your drawing, by every reader"
            : query.kind === "heldOut"
              ? "A row that no reader has seen"
              : "A place that you chose"}
        </h2>
        {subject && query.kind !== "counts" && (
          <div class="row">
            <TileFace {...subject} />
          </div>
        )}
        <div class="row">
          <IconButton icon="back" label="Previous held-out row" disabled={row < 1} onClick={() => ask(row - 1)} />
          <IconButton icon="forward" label="Next held-out row" onClick={() => ask(row + 1)} />
        </div>
      </header>
      <RowsInUse info={info} />
      <Stale when={opening.progress.value !== undefined}>
        <div class="cards">
          {models.map(({ reader, model }) => (
            <Card key={reader.about.name} label={reader.about.label} model={model} />
          ))}
        </div>
        {shown ? <Reasons key={open} {...shown} info={info} /> : <Texts />}
      </Stale>
    </section>
  );
}

function Syllabus({ info }: { info: DataInfo }): JSX.Element {
  const { act, chosen } = useWorkspace();
  const [source, options] = [chosen("source"), chosen("options")];
  const names = info.classes;
  const others = (some?: number[]): number[] => [...names.keys()].filter((index) => some && !some.includes(index));
  const setClasses = (without: number[]): void =>
    act(setSubset({ classes: without.length ? others(without) : undefined }));
  return (
    <Panel title="What to learn">
      <Features
        names={info.features}
        without={options.without}
        onChange={(without) => act(setOptions({ ...options, without }))}
      />
      {names.length > 0 && (
        <Features id="classes" names={names.slice(0, 200)} without={others(source.classes)} onChange={setClasses} />
      )}
      {source.kind === "sample" && source.name === "digits" && !source.classes && (
        <Tick
          label="Pen-drawn digits as well as scanned ones"
          checked={!source.scannedOnly}
          onChange={(both) => act(setSubset({ scannedOnly: both ? undefined : true }))}
        />
      )}
    </Panel>
  );
}

export function ReadView(): JSX.Element {
  const { value: info, error, stale, retry } = useInfo();
  return (
    <main class="wide-view read-view" aria-busy={stale}>
      {info ? (
        <Readers info={info} />
      ) : (
        <section class="panel" aria-label="Readers">
          {error && !stale ? <Trouble error={error} onRetry={retry} /> : "Opening the data…"}
        </section>
      )}
      <div class="side left">
        <Part name="pad">{(info?.glyphs ?? true) && <PadPanel full />}</Part>
        <DataPanel />
        <TableNotes />
        <Part name="data">{info && <Syllabus info={info} />}</Part>
      </div>
    </main>
  );
}
