// The open reader: its reasons, settings, mistakes and studies.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { openFusSetUp, setQuery } from "../../store/actions/read.ts";
import { showReader } from "../../store/actions/view.ts";
import { Exhibits, TileFace } from "../../ui/exhibits.tsx";
import { Folder } from "../../ui/panel.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import { Stale } from "../../ui/stale.tsx";
import type { DataInfo, Reader } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { OnRequest } from "../common/on-request.tsx";
import { Part } from "../common/part.tsx";
import { Trouble } from "../common/trouble.tsx";
import { ReaderSettings } from "./reader-settings.tsx";
import { Regions } from "./regions.tsx";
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

export function Reasons({ reader, model, info }: { reader: Reader; model: TrainedModel; info: DataInfo }): JSX.Element {
  const { act, chosen, isFree } = useWorkspace();
  const { about, studies } = reader;
  const { options, evaluation, explanation } = model;
  const answer = explanation.value;
  const source = chosen("source");
  const features = info.features.length - (options.without?.length ?? 0);
  return (
    <section class="reasons" aria-label={about.label}>
      <div class="stack">
        <h2>
          {about.label}
          {answer && <span class="quiet-weight">: why “{answer.label}”</span>}
        </h2>
        <p class="quiet">{about.summary}</p>
        {evaluation.stale && (
          <ProgressBar progress={evaluation.progress ?? { doing: "Waiting its turn" }} onCancel={evaluation.cancel} />
        )}
        {evaluation.error && !evaluation.stale && (
          <Trouble error={evaluation.error} rows={info.rows} onRetry={evaluation.retry} />
        )}
        {features === 2 && <Regions model={model} />}
        <Stale when={explanation.stale}>
          <Exhibits exhibits={answer?.reason} />
        </Stale>
      </div>
      <div class="stack">
        <Part name="method">
          <Folder id="settings" title="Settings">
            <ReaderSettings reader={reader} model={model} />
          </Folder>
        </Part>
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
