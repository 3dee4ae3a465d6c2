import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Source } from "../../engine/source.ts";
import type { DataInfo } from "../../wasm.ts";
import { addedRows } from "../cluster/changes.ts";
import { DataPanel } from "../data/data-panel.tsx";
import { Features } from "../data/features.tsx";
import { useInfo } from "../data/info.ts";
import { TableNotes } from "../data/table-notes.tsx";
import { percent } from "../format.ts";
import { PadPanel } from "../pad/pad-panel.tsx";
import { useAnswer } from "../parts/answer.ts";
import { TileFace } from "../parts/exhibits.tsx";
import { Tick } from "../parts/fields.tsx";
import { IconButton } from "../parts/icon.tsx";
import { Panel } from "../parts/panel.tsx";
import { catalogue, engine } from "../services.ts";
import { Part } from "../share/parts.tsx";
import { chosen, update } from "../state.ts";
import { adjust, ask, drawn } from "./choices.ts";
import { type Pupil, usePupil } from "./pupil.ts";
import { Reasons } from "./reasons.tsx";
import { Texts } from "./texts.tsx";

function Card({ label, pupil: { marks, answer, options, ready } }: { label: string; pupil: Pupil }): JSX.Element {
  return (
    <button
      type="button"
      aria-pressed={chosen("read").open === options.method}
      onClick={() => adjust({ open: options.method })}
    >
      <span>{label}</span>
      <b title={answer?.label} class={(answer?.label.length ?? 0) > 3 ? "long" : ""}>
        {answer?.label ?? (marks.error ? "–" : "…")}
      </b>
      <small>
        {ready && marks.value
          ? `${percent(marks.value.accuracy)} right`
          : marks.stale
            ? `training ${percent(marks.progress?.fraction ?? 0, 0)}`
            : "not trained"}
      </small>
    </button>
  );
}

function Readers({ info }: { info: DataInfo }): JSX.Element {
  const { open, query: picked } = chosen("read");
  const query = (info.glyphs && drawn.value) || picked;
  // The list of readers never changes, so neither does the order of these hooks.
  const pupils = catalogue.readers.map((reader) => ({ reader, pupil: usePupil(reader.about.name, query) }));
  const shown = pupils.find(({ reader }) => reader.about.name === open);
  const subject = pupils.find(({ pupil }) => pupil.answer)?.pupil.answer?.subject;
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
          <IconButton
            icon="back"
            label="Previous held-out row"
            disabled={row < 1}
            onClick={() => ask({ kind: "heldOut", row: row - 1 })}
          />
          <IconButton icon="forward" label="Next held-out row" onClick={() => ask({ kind: "heldOut", row: row + 1 })} />
        </div>
      </header>
      <div class="cards">
        {pupils.map(({ reader, pupil }) => (
          <Card key={reader.about.name} label={reader.about.label} pupil={pupil} />
        ))}
      </div>
      {shown ? <Reasons key={open} {...shown} info={info} /> : <Texts />}
    </section>
  );
}

function Syllabus({ info }: { info: DataInfo }): JSX.Element {
  const [source, options] = [chosen("source"), chosen("options")];
  const everything = useMemo((): Source => ({ ...source, classes: undefined, trainingEach: undefined }), [source]);
  const names =
    useAnswer((control) => engine.ask("info", control, everything), [everything]).value?.classes ?? info.classes;
  const others = (some?: number[]): number[] => [...names.keys()].filter((place) => some && !some.includes(place));
  const setClasses = (without: number[]): void =>
    update({ source: { ...source, classes: without.length ? others(without) : undefined }, changes: addedRows() });
  return (
    <Panel title="What to learn">
      <Features
        names={info.features}
        without={options.without}
        onChange={(without) => update({ options: { ...options, without } })}
      />
      {names.length > 0 && (
        <Features title="Classes" names={names.slice(0, 200)} without={others(source.classes)} onChange={setClasses} />
      )}
      {source.name === "digits" && !source.classes && (
        <Tick
          label="Pen-drawn digits as well as scanned ones"
          checked={!source.scannedOnly}
          onChange={(both) => update({ source: { ...source, scannedOnly: both ? undefined : true } })}
        />
      )}
    </Panel>
  );
}

export function ReadView(): JSX.Element {
  const info = useInfo();
  return (
    <main class="wide-view read-view">
      {info ? (
        <Readers info={info} />
      ) : (
        <section class="panel" aria-label="Readers">
          Opening the data…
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
