import type { JSX } from "preact";
import { draw } from "../../store/actions/read.ts";
import { intervene } from "../../store/actions/run.ts";
import { setPresenting } from "../../store/actions/view.ts";
import { showsResult } from "../../store/document.ts";
import { IconButton } from "../../ui/icon.tsx";
import { StaleContext } from "../../ui/stale.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { START } from "../../workspace/player.ts";
import { Part } from "../common/part.tsx";
import { DataPanel } from "../data/data-panel.tsx";
import { TableNotes } from "../data/table-notes.tsx";
import { PadPanel } from "../pad/pad-panel.tsx";
import { ClustersPanel } from "./clusters-panel.tsx";
import { useLanding } from "./landing.ts";
import { MethodPanel } from "./method-panel.tsx";
import { NetPanel } from "./net.tsx";
import { PicturePanel } from "./picture-panel.tsx";
import { QualityPanel } from "./quality-panel.tsx";
import { SelectionPanel } from "./selection-panel.tsx";
import { Stage } from "./stage.tsx";
import { StepPanel } from "./step-panel.tsx";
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

function PresentButtons(): JSX.Element {
  const { act, isDrawerOpen, isFree, player } = useWorkspace();
  const toggle = (): void => {
    isDrawerOpen.value = !isDrawerOpen.peek();
  };
  return (
    <div class="row fill present-buttons">
      {!isDrawerOpen.value && isFree("timeline") && (
        <IconButton icon="restart" label="Back to the start" onClick={() => player.seek(START)} />
      )}
      <button type="button" aria-expanded={isDrawerOpen.value} onClick={toggle}>
        {isDrawerOpen.value ? "Hide controls" : "Controls"}
      </button>
      <button type="button" title="Escape" onClick={() => act(setPresenting(false))}>
        Leave Present
      </button>
    </div>
  );
}

export function ClusterView(): JSX.Element {
  const { chosen, run, isFree, isDrawerOpen, tabs } = useWorkspace();
  const isStepped = !showsResult(tabs.current.value);
  const glyphs = (run.info.value ?? run.coming.value)?.glyphs ?? true;
  const isBare = chosen("present") && !isDrawerOpen.value;
  return (
    <StaleContext value={run.isStale.value}>
      <main
        class={`cluster-view ${run.isStale.value ? "stale" : ""} ${isBare ? "bare" : ""}`}
        aria-busy={run.isBusy.value}
      >
        <Stage />
        <Part name="timeline">{isStepped && <Transport />}</Part>
        {chosen("present") && <PresentButtons />}
        <div class="side right">
          <NetPanel />
          <Part name="pad">{glyphs && <PadPanel>{isFree("tools") && <AddDrawing />}</PadPanel>}</Part>
          <TableNotes />
          <PicturePanel />
          {isStepped && <StepPanel />}
          <Part name="clusters">
            <SelectionPanel />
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
