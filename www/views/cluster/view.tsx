import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { draw } from "../../store/actions/read.ts";
import { intervene } from "../../store/actions/run.ts";
import { Exhibits } from "../../ui/exhibits.tsx";
import { Panel } from "../../ui/panel.tsx";
import { StaleContext } from "../../ui/stale.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { Part } from "../common/part.tsx";
import { DataPanel } from "../data/data-panel.tsx";
import { TableNotes } from "../data/table-notes.tsx";
import { PadPanel } from "../pad/pad-panel.tsx";
import { ClustersPanel } from "./clusters-panel.tsx";
import { useLanding } from "./landing.ts";
import { MapPanel } from "./map.tsx";
import { MethodPanel } from "./method-panel.tsx";
import { PicturePanel } from "./picture-panel.tsx";
import { QualityPanel } from "./quality-panel.tsx";
import { SelectionPanel } from "./selection-panel.tsx";
import { Transport } from "./transport.tsx";

function AddDrawing(): JSX.Element {
  const { act, chosen, run } = useWorkspace();
  const row = useLanding()?.[1];
  const add = (values: number[]): void => {
    // Leaving the pad and joining the rows are one step to undo.
    act(draw({}, values));
    act(intervene({ step: run.shown.peek()?.report.step ?? 0, action: { kind: "rows", values } }, values));
  };
  return (
    <button
      type="button"
      class="small"
      disabled={!row || run.source.value !== chosen("source")}
      onClick={() => row && add(row)}
    >
      Add as a row
    </button>
  );
}

function MethodExhibits(): JSX.Element | null {
  const exhibits = useWorkspace().run.shown.value?.report.exhibits;
  return exhibits?.length ? (
    <Panel title="Inside the method">
      <div class="stack fading">
        <Exhibits exhibits={exhibits} />
      </div>
    </Panel>
  ) : null;
}

export function ClusterView(): JSX.Element {
  const { run, player, isFree } = useWorkspace();
  const busy = useComputed(() => run.isStale.value || !(run.isCurrent.value || player.playing.value)).value;
  const fades = useComputed(() => run.isStale.value && !run.previews.current.value).value;
  const glyphs = run.info.value?.glyphs ?? true;
  return (
    <StaleContext value={run.isStale.value}>
      <main class={fades ? "cluster-view stale" : "cluster-view"} aria-busy={busy}>
        <Part name="timeline">
          <Transport />
        </Part>
        <MapPanel />
        <div class="side right">
          <Part name="pad">{glyphs && <PadPanel>{isFree("tools") && <AddDrawing />}</PadPanel>}</Part>
          <TableNotes />
          <PicturePanel />
          <MethodExhibits />
          <Part name="clusters">
            <SelectionPanel inviting={!glyphs} />
            <ClustersPanel />
          </Part>
          <Part name="quality">
            <QualityPanel />
          </Part>
        </div>
        <div class="side left">
          <DataPanel />
          <Part name="method">
            <MethodPanel />
          </Part>
        </div>
      </main>
    </StaleContext>
  );
}
