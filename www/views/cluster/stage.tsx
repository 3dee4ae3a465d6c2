// The one large figure, with its tabs and its sentence.
import type { JSX } from "preact";
import { showsResult, type Tab } from "../../store/document.ts";
import { Segments } from "../../ui/fields.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { Endings, withChoices } from "../common/in-force.tsx";
import { Part } from "../common/part.tsx";
import { SampleButton, Trouble } from "../common/trouble.tsx";
import { HowMany } from "../how-many/view.tsx";
import { Report } from "../report/view.tsx";
import { Columns } from "../table/columns.tsx";
import { Rows } from "../table/rows.tsx";
import { Advice } from "./advice.tsx";
import { Legend } from "./legend.tsx";
import { MapStage } from "./map.tsx";
import { MapOptions } from "./map-options.tsx";
import { NetStage } from "./net.tsx";
import { Toolbar } from "./tools.tsx";
import { TreeStage } from "./tree.tsx";

const TABS: Record<Tab, [label: string, view: () => JSX.Element]> = {
  map: ["Map", () => <MapStage />],
  tree: ["Tree", () => <TreeStage />],
  net: ["Net", NetStage],
  rows: ["Rows", Rows],
  columns: ["Columns", Columns],
  howMany: ["How many?", () => <HowMany map={<MapStage small />} />],
  report: ["Report", Report],
};

export function Caption({ isStepped, isBrief }: { isStepped: boolean; isBrief?: boolean }): JSX.Element {
  const { run, player } = useWorkspace();
  const { sentence = "", summary = "", notes = [], inForce = [] } = run.shown.value?.report ?? {};
  const glimpse = run.glimpses.current.value;
  return (
    <footer class={glimpse && run.isStale.value ? "glimpsed" : "fading"}>
      {run.failure.value ? (
        <Trouble error={run.failure.value} rows={run.info.value?.rows} onRetry={() => run.retry()} />
      ) : (
        isStepped && (
          <p
            class="sentence"
            title={isBrief ? sentence : undefined}
            aria-live={player.playing.value ? "off" : "polite"}
          >
            {glimpse?.sentence ?? sentence}
          </p>
        )
      )}
      {!isBrief && <Advice />}
      {isStepped && !isBrief && <Legend />}
      <p class="quiet in-force">
        <output id="summary" aria-label="Summary" aria-live="off">
          {withChoices(summary, inForce)}
        </output>{" "}
        {notes.join(" ")} {!isBrief && <Endings choices={inForce} />}
      </p>
    </footer>
  );
}

export function Working(): JSX.Element | null {
  const { run } = useWorkspace();
  return run.progress.value ? (
    <ProgressBar
      progress={run.progress.value}
      onCancel={() => run.cancel()}
      shortcut={<SampleButton rows={run.coming.value?.rows} />}
    />
  ) : null;
}

export function Stage(): JSX.Element {
  const { tabs } = useWorkspace();
  const [tab, offered] = [tabs.current.value, tabs.offered.value];
  const [label, View] = TABS[tab];
  return (
    <section class="panel map" aria-label={label}>
      <header>
        {offered.length > 1 && (
          <Segments
            label="Figure"
            value={tab}
            choices={offered.map((own) => [own, TABS[own][0]])}
            onChange={(own) => tabs.show(own)}
          />
        )}
        <Part name="tools">
          {tab === "map" && <Toolbar />}
          {(tab === "map" || tab === "net") && <MapOptions hasAxes={tab === "map"} />}
        </Part>
      </header>
      <View />
      <Caption isStepped={!showsResult(tab)} />
      <Working />
    </section>
  );
}
