import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { DataPanel } from "../data/data-panel.tsx";
import { PadPanel } from "../pad/pad-panel.tsx";
import { ClustersPanel } from "./clusters-panel.tsx";
import { MapPanel } from "./map.tsx";
import { MethodPanel } from "./method-panel.tsx";
import { keepPlaying } from "./player.ts";
import { QualityPanel } from "./quality-panel.tsx";
import { followState, isCurrent, playing, shown } from "./run.ts";
import { Transport } from "./transport.tsx";

export function ClusterView(): JSX.Element {
  useEffect(followState, []);
  useEffect(keepPlaying, []);
  const busy = useComputed(() => !isCurrent.value && !playing.value).value;
  const glyphs = useComputed(() => shown.value?.info.glyphs ?? true).value;
  return (
    <main class="cluster-view" aria-busy={busy}>
      <Transport />
      <MapPanel />
      <div class="side right">
        {glyphs && <PadPanel />}
        <ClustersPanel />
        <QualityPanel />
      </div>
      <div class="side left">
        <DataPanel />
        <MethodPanel />
      </div>
    </main>
  );
}
