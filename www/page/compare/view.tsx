import type { JSX } from "preact";
import { rerun } from "../cluster/changes.ts";
import { MethodSelect, MethodSettings } from "../cluster/method-panel.tsx";
import { ScoredAgainst } from "../cluster/quality-panel.tsx";
import { DataPanel } from "../data/data-panel.tsx";
import { useInfo } from "../data/info.ts";
import { TableNotes } from "../data/table-notes.tsx";
import { Segments } from "../parts/fields.tsx";
import { Folder } from "../parts/panel.tsx";
import { chosen } from "../state.ts";
import { adjust, DroppedFeatures, Grid } from "./grid.tsx";
import { Pair } from "./pair.tsx";
import { Thesis } from "./thesis.tsx";

const TABS = [
  ["pair", "Side by side"],
  ["grid", "Grid of runs"],
  ["features", "Drop a feature"],
  ["thesis", "The thesis"],
] as const;

export function CompareView(): JSX.Element {
  const [{ tab }, options, info] = [chosen("compare"), chosen("options"), useInfo()];
  return (
    <main class="wide-view">
      <section class="panel" aria-label="Comparison">
        <header>
          <Segments
            label="Comparison"
            value={tab}
            choices={TABS.filter(([name]) => name !== "features" || !info?.distances)}
            onChange={(tab) => adjust({ tab })}
          />
        </header>
        {tab === "pair" && info && <Pair info={info} />}
        {tab === "grid" && info && <Grid info={info} />}
        {tab === "features" && (
          <div class="stack narrow">
            <MethodSelect options={options} source={chosen("source")} onChange={rerun} />
            <Folder title="Settings">
              <MethodSettings options={options} onChange={rerun} />
            </Folder>
          </div>
        )}
        {tab === "features" && info && !info.distances && <DroppedFeatures info={info} />}
        {(tab === "grid" || tab === "features") && <ScoredAgainst column={info?.classColumn} />}
        {tab === "thesis" && <Thesis />}
      </section>
      {tab !== "thesis" && (
        <div class="side left">
          <DataPanel />
          <TableNotes />
        </div>
      )}
    </main>
  );
}
