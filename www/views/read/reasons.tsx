// The open reader: its reasons, settings, mistakes and studies.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { openFusSetUp, setQuery } from "../../store/actions/read.ts";
import { showReader } from "../../store/actions/view.ts";
import { Exhibits, TileFace } from "../../ui/exhibits.tsx";
import { Folder } from "../../ui/panel.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import { Stale } from "../../ui/stale.tsx";
import type { DataInfo, Exhibit, Query, Reader } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { OnRequest } from "../common/on-request.tsx";
import { Part } from "../common/part.tsx";
import { SampleButton, Trouble } from "../common/trouble.tsx";
import { Influences } from "./influences.tsx";
import { ReaderMap } from "./reader-map.tsx";
import { ReaderSettings } from "./reader-settings.tsx";
import type { TrainedModel } from "./trained.ts";

function Mistakes({ model: { options, evaluation, ready } }: { model: TrainedModel }): JSX.Element {
  const { act, chosen, store } = useWorkspace();
  const source = chosen("source");
  const [cell, pick] = useState<[number, number]>();
  const { value, stale } = useAnswer(source, ready && cell ? { kind: "confused", options, cell } : undefined);
  return (
    <Stale when={evaluation.stale || stale}>
      <Exhibits
        exhibits={evaluation.value?.exhibits}
        picking={{ pick, isPicked: (other) => String(other) === String(cell) }}
      />
      {value && (
        <figure>
          <figcaption>{value[0]}. Choose one to see why.</figcaption>
          <div class="tiles choices">
            {value[1].map(([row, tile]) => (
              <button
                key={row}
                type="button"
                onClick={() => act(setQuery({ kind: "heldOut", row }, store.document.peek()))}
              >
                <TileFace {...tile} />
              </button>
            ))}
          </div>
        </figure>
      )}
    </Stale>
  );
}

/** Those exhibits that are large pictures. */
function leads(exhibit: Exhibit): boolean {
  return ["layers", "uncovering"].includes(exhibit.kind) || (exhibit.kind === "tiles" && exhibit.columns !== undefined);
}

interface Props {
  reader: Reader;
  model: TrainedModel;
  query: Query;
  info: DataInfo;
}

export function Reasons({ reader, model, query, info }: Props): JSX.Element {
  const { act, chosen, isFree } = useWorkspace();
  const { about, studies } = reader;
  const { options, evaluation, ready } = model;
  const source = chosen("source");
  const {
    value: explanation,
    error,
    stale,
  } = useAnswer(source, ready ? { kind: "explain", options, query } : undefined);
  const { answer, reason = [], mapped, position, influences = [] } = explanation ?? {};
  const [verdict, ...rest] = reason.filter((_, index) => index !== mapped);
  return (
    <section class="reasons" aria-label={about.label}>
      <div class="stack across">
        <h2>
          {about.label}
          {answer && <span class="quiet-weight">: why “{answer.label}”</span>}
        </h2>
        {evaluation.stale && (
          <ProgressBar
            progress={evaluation.progress ?? { doing: "Waiting its turn" }}
            onCancel={evaluation.cancel}
            shortcut={<SampleButton rows={info.rows} />}
          />
        )}
        {evaluation.error && !evaluation.stale && (
          <Trouble error={evaluation.error} rows={info.rows} onRetry={evaluation.retry} />
        )}
        {error && !stale && <p class="sentence">{error.message}</p>}
        <Stale when={stale}>
          <Exhibits exhibits={verdict && [verdict]} />
          <div class="lead">
            <div class="stack">
              {explanation && position && <ReaderMap model={model} query={query} explanation={explanation} />}
              <Exhibits exhibits={rest.filter(leads)} />
            </div>
            {answer?.subject.shades && influences.length > 0 && (
              <Influences shades={answer.subject.shades} influences={influences} />
            )}
          </div>
        </Stale>
      </div>
      <div class="stack">
        <p class="quiet">{about.summary}</p>
        <Stale when={stale}>
          <Exhibits exhibits={rest.filter((exhibit) => !leads(exhibit))} />
        </Stale>
        <Part name="method">
          <Folder id="settings" title="Settings">
            <ReaderSettings reader={reader} model={model} />
          </Folder>
        </Part>
      </div>
      <div class="stack">
        <Folder id="heldOut" title="Held-out rows" startOpen>
          <Mistakes model={model} />
        </Folder>
        {studies.map(({ label }, index) => (
          <OnRequest key={label} label={label} source={source} request={{ kind: "study", options, index }} />
        ))}
        {about.name === "sequential" && isFree("data") && (
          <button type="button" onClick={() => act(openFusSetUp())}>
            Fu's set-up: three letters
          </button>
        )}
        {about.name === "compression" && (
          <button type="button" onClick={() => act(showReader("texts"))}>
            Try it on texts
          </button>
        )}
      </div>
    </section>
  );
}
