// The open reader: its reasons, settings, mistakes and studies.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../../engine/bridge.ts";
import type { DataInfo, Reader } from "../../wasm.ts";
import { freshFor } from "../data/open.ts";
import { grouped } from "../format.ts";
import { useAnswer } from "../parts/answer.ts";
import { Exhibits, TileFace } from "../parts/exhibits.tsx";
import { OnRequest } from "../parts/on-request.tsx";
import { Folder } from "../parts/panel.tsx";
import { ProgressBar } from "../parts/progress.tsx";
import { engine } from "../services.ts";
import { Part } from "../share/parts.tsx";
import { chosen, update } from "../state.ts";
import { adjust, ask, setOptions } from "./choices.ts";
import type { Pupil } from "./pupil.ts";
import { ReaderSettings } from "./reader-settings.tsx";
import { Regions } from "./regions.tsx";

function Mistakes({ pupil: { options, marks, ready } }: { pupil: Pupil }): JSX.Element {
  const source = chosen("source");
  const [cell, pick] = useState<[number, number]>();
  const { value } = useAnswer(
    (control) => (ready && cell ? engine.ask("confused", control, source, options, cell) : undefined),
    [ready, marks.value, cell],
  );
  return (
    <>
      <Exhibits
        exhibits={marks.value?.exhibits}
        picking={{ pick, isPicked: (other) => String(other) === String(cell) }}
      />
      {value && (
        <figure>
          <figcaption>{value[0]}. Choose one to see why.</figcaption>
          <div class="tiles choices">
            {value[1].map(([row, tile]) => (
              <button key={row} type="button" onClick={() => ask({ kind: "heldOut", row })}>
                <TileFace {...tile} />
              </button>
            ))}
          </div>
        </figure>
      )}
    </>
  );
}

/** Fu had 60 samples each of three letters, one covariance, and his features in a fixed order. */
function openFusSetUp(): void {
  update(freshFor({ kind: "sample", name: "letters", classes: [0, 1, 2], trainingEach: 60 }));
  setOptions({ method: "sequential", model: "gaussian", order: "given" });
}

function Trouble({ error }: { error: Error }): JSX.Element {
  const most = error instanceof Refusal ? error.rowLimit : undefined;
  return (
    <div class="row">
      <p role="alert">{error.message}</p>
      {most && (
        <button type="button" onClick={() => update({ source: { ...chosen("source"), most } })}>
          Use {grouped(most)} random rows
        </button>
      )}
      {error.message === "Cancelled." && (
        <button type="button" onClick={() => update({ source: { ...chosen("source") } })}>
          Train again
        </button>
      )}
    </div>
  );
}

export function Reasons({ reader, pupil, info }: { reader: Reader; pupil: Pupil; info: DataInfo }): JSX.Element {
  const { about, studies } = reader;
  const { options, marks, answer } = pupil;
  const source = chosen("source");
  const features = info.features.length - ((options.without as number[] | undefined)?.length ?? 0);
  return (
    <section class="reasons" aria-label={about.label}>
      <div class="stack">
        <h2>
          {about.label}
          {answer && <span class="quiet-weight">: why “{answer.label}”</span>}
        </h2>
        <p class="quiet">{about.summary}</p>
        {marks.stale && (
          <ProgressBar progress={marks.progress ?? { doing: "Waiting its turn" }} onCancel={marks.cancel} />
        )}
        {marks.error && !marks.stale && <Trouble error={marks.error} />}
        {features === 2 && <Regions pupil={pupil} />}
        <Exhibits exhibits={answer?.reason} />
      </div>
      <div class="stack">
        <Part name="method">
          <Folder title="Settings">
            <ReaderSettings reader={reader} pupil={pupil} />
          </Folder>
        </Part>
        <Folder title="Held-out rows" startOpen>
          <Mistakes pupil={pupil} />
        </Folder>
        {studies.map(({ label }, index) => (
          <OnRequest
            key={label}
            label={label}
            about={[source, options]}
            ask={(control) => engine.ask("study", control, source, options, index)}
          />
        ))}
        {about.name === "sequential" && (
          <button type="button" onClick={openFusSetUp}>
            Fu's set-up: three letters
          </button>
        )}
        {about.name === "compression" && (
          <button type="button" onClick={() => adjust({ open: "texts" })}>
            Try it on texts
          </button>
        )}
      </div>
    </section>
  );
}
