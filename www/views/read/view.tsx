import type { JSX } from "preact";
import { catalogue } from "../../catalogue.ts";
import { openAlphabet } from "../../store/actions/data.ts";
import { setQuery } from "../../store/actions/read.ts";
import { setOptions, setSubset } from "../../store/actions/run.ts";
import { showReader } from "../../store/actions/view.ts";
import { TileFace } from "../../ui/exhibits.tsx";
import { percent } from "../../ui/format.ts";
import { IconButton } from "../../ui/icon.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Stale } from "../../ui/stale.tsx";
import { isNarrow } from "../../ui/theme.ts";
import type { DataInfo, Query } from "../../wasm.ts";
import { useInfo } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Features } from "../common/features.tsx";
import { RowsInUse } from "../common/in-force.tsx";
import { Part } from "../common/part.tsx";
import { Trouble } from "../common/trouble.tsx";
import { Veil } from "../common/veil.tsx";
import { DataPanel } from "../data/data-panel.tsx";
import { TableNotes } from "../data/table-notes.tsx";
import { PadPanel } from "../pad/pad-panel.tsx";
import { Curves } from "./curves.tsx";
import { Reasons } from "./reasons.tsx";
import { Texts } from "./texts.tsx";
import { type TrainedModel, useTrained } from "./trained.ts";

const LONGEST_IN_CARD = 24;

function Card({
  label,
  model: {
    evaluation,
    answer: { value: answer },
    options,
    ready,
  },
}: {
  label: string;
  model: TrainedModel;
}): JSX.Element {
  const { act, chosen } = useWorkspace();
  return (
    <button
      type="button"
      aria-pressed={chosen("read").open === options.method}
      onClick={({ currentTarget }) => {
        act(showReader(options.method));
        if (isNarrow.peek()) currentTarget.parentElement?.scrollIntoView();
      }}
    >
      <span>{label}</span>
      <b class={(answer?.label.length ?? 0) > 3 ? "long" : ""}>{answer?.label ?? (evaluation.stale ? "…" : "–")}</b>
      <small>
        {ready && evaluation.value
          ? evaluation.value.score
          : evaluation.stale
            ? `training ${percent(evaluation.progress?.fraction ?? 0, 0)}`
            : "not trained"}
      </small>
    </button>
  );
}

/** Where the readers take the drawing otherwise than the pad does. */
function Caveats(): JSX.Element {
  const { act, characters, chosen, isFree, reading } = useWorkspace();
  const { counts, example } = reading.value;
  const taught = chosen("source").kind === "alphabet" ? undefined : characters.taught.value[example ?? -1];
  return (
    <p class="quiet in-force caveats">
      {counts.length > 1 && `They read your ${counts.length} characters one by one. The reasons are about the last. `}
      {taught && `You taught “${taught.name}” to the pad. These readers learn only from the open data. `}
      {taught && isFree("data") && (
        <button type="button" class="remedy" onClick={() => act(openAlphabet(characters.source.peek()))}>
          Let them learn your alphabet
        </button>
      )}
    </p>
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
  const subject = models.find(({ model }) => model.answer.value)?.model.answer.value?.subject;
  const row = query.kind === "heldOut" ? query.row : -1;
  return (
    <section class="panel readers" aria-label="Readers">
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
          <button type="button" aria-pressed={open === "curves"} onClick={() => act(showReader("curves"))}>
            How many examples?
          </button>
        </div>
      </header>
      <RowsInUse info={info} />
      {query.kind === "counts" && <Caveats />}
      <Stale when={opening.progress.value !== undefined}>
        <Veil>
          <div class={info.classes.some(({ length }) => length > LONGEST_IN_CARD) ? "cards wide" : "cards"}>
            {models.map(({ reader, model }) => (
              <Card key={reader.about.name} label={reader.about.label} model={model} />
            ))}
          </div>
          <small>The scores are on held-out rows, and not about this answer.</small>
          {shown && <Reasons key={open} {...shown} query={query} info={info} />}
          {open === "curves" && <Curves />}
          {open === "texts" && <Texts />}
        </Veil>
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
    </Panel>
  );
}

export function ReadView(): JSX.Element {
  const { value: info, error, stale, retry } = useInfo();
  return (
    <main class="read-view" aria-busy={stale}>
      {info ? (
        <Readers info={info} />
      ) : (
        <section class="panel readers" aria-label="Readers">
          {error && !stale ? <Trouble error={error} onRetry={retry} /> : "Opening the data…"}
        </section>
      )}
      <div class="side right">
        <Part name="pad">{(info?.glyphs ?? true) && <PadPanel full />}</Part>
      </div>
      <div class="side left">
        <DataPanel />
        <TableNotes />
        <Part name="data">{info && <Syllabus info={info} />}</Part>
      </div>
    </main>
  );
}
