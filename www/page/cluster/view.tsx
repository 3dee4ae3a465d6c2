import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { DataPanel } from "../data/data-panel.tsx";
import { TableNotes } from "../data/table-notes.tsx";
import { redraw } from "../pad/drawing.ts";
import { PadPanel } from "../pad/pad-panel.tsx";
import { Exhibits } from "../parts/exhibits.tsx";
import { Panel } from "../parts/panel.tsx";
import { isFree, Part } from "../share/parts.tsx";
import { intervene } from "./changes.ts";
import { ClustersPanel } from "./clusters-panel.tsx";
import { useLanding } from "./landing.ts";
import { MapPanel } from "./map.tsx";
import { MethodPanel } from "./method-panel.tsx";
import { PicturePanel } from "./picture-panel.tsx";
import { keepPlaying } from "./player.ts";
import { QualityPanel } from "./quality-panel.tsx";
import { followState, isCurrent, playing, shown } from "./run.ts";
import { inspectSelection } from "./selection.ts";
import { SelectionPanel } from "./selection-panel.tsx";
import { Transport } from "./transport.tsx";

function AddDrawing(): JSX.Element | null {
  const row = useLanding()?.[1];
  const add = (values: number[]): void => {
    intervene({ kind: "rows", values });
    redraw({});
  };
  return row ? (
    <button type="button" class="small" onClick={() => add(row)}>
      Add as a row
    </button>
  ) : null;
}

function MethodExhibits(): JSX.Element | null {
  const exhibits = shown.value?.report.exhibits;
  return exhibits?.length ? (
    <Panel title="Inside the method">
      <Exhibits exhibits={exhibits} />
    </Panel>
  ) : null;
}

export function ClusterView(): JSX.Element {
  useEffect(followState, []);
  useEffect(keepPlaying, []);
  useEffect(inspectSelection, []);
  const busy = useComputed(() => !isCurrent.value && !playing.value).value;
  const glyphs = useComputed(() => shown.value?.info.glyphs ?? true).value;
  return (
    <main class="cluster-view" aria-busy={busy}>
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
  );
}
