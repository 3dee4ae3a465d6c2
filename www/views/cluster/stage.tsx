// The one large figure, with its tabs and its sentence.
import type { JSX } from "preact";
import { showTab } from "../../store/actions/view.ts";
import { Segments } from "../../ui/fields.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { Endings, withChoices } from "../common/in-force.tsx";
import { Part } from "../common/part.tsx";
import { Trouble } from "../common/trouble.tsx";
import { Advice } from "./advice.tsx";
import { Legend } from "./legend.tsx";
import { MapStage } from "./map.tsx";
import { MapOptions } from "./map-options.tsx";
import { NetStage } from "./net.tsx";
import { Toolbar } from "./tools.tsx";

function Caption(): JSX.Element {
  const { run, player } = useWorkspace();
  const { sentence = "", summary = "", notes = [], inForce = [] } = run.shown.value?.report ?? {};
  return (
    <footer class="fading">
      {run.failure.value ? (
        <Trouble error={run.failure.value} rows={run.info.value?.rows} onRetry={() => run.retry()} />
      ) : (
        <p class="sentence" aria-live={player.playing.value ? "off" : "polite"}>
          {run.previews.current.value
            ? "The t-SNE map forms: each row is pulled towards its neighbours and pushed away from all others."
            : sentence}
        </p>
      )}
      <Advice />
      <Legend />
      <p class="quiet in-force">
        <output id="summary" aria-label="Summary" aria-live="off">
          {withChoices(summary, inForce)}
        </output>{" "}
        {notes.join(" ")} <Endings choices={inForce} />
      </p>
    </footer>
  );
}

function Working(): JSX.Element | null {
  const { run } = useWorkspace();
  return run.progress.value ? <ProgressBar progress={run.progress.value} onCancel={() => run.cancel()} /> : null;
}

export function Stage(): JSX.Element {
  const { act, net } = useWorkspace();
  const isNet = net.isShown.value;
  return (
    <section class="panel map" aria-label={isNet ? "Net" : "Map"}>
      <header>
        {net.isOffered.value && (
          <Segments
            label="Figure"
            value={isNet ? "net" : "map"}
            choices={[
              ["map", "Map"],
              ["net", "Net"],
            ]}
            onChange={(tab) => act(showTab(tab))}
          />
        )}
        <Part name="tools">
          <MapOptions hasAxes={!isNet} />
          {!isNet && <Toolbar />}
        </Part>
      </header>
      {isNet ? <NetStage /> : <MapStage />}
      <Working />
      <Caption />
    </section>
  );
}
