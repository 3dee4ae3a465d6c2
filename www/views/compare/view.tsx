import type { JSX } from "preact";
import { chooseMethod, setOptions } from "../../store/actions/run.ts";
import { showComparison } from "../../store/actions/view.ts";
import { Segments } from "../../ui/fields.tsx";
import { Folder } from "../../ui/panel.tsx";
import { Stale } from "../../ui/stale.tsx";
import { useInfo } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { RowsInUse } from "../common/in-force.tsx";
import { MethodSelect, MethodSettings } from "../common/method-fields.tsx";
import { Part } from "../common/part.tsx";
import { ScoredAgainst } from "../common/scores.tsx";
import { Trouble } from "../common/trouble.tsx";
import { Veil } from "../common/veil.tsx";
import { DataPanel } from "../data/data-panel.tsx";
import { TableNotes } from "../data/table-notes.tsx";
import { DroppedFeatures, Grid } from "./grid.tsx";
import { Pair } from "./pair.tsx";
import { Poster } from "./poster.tsx";
import { Thesis } from "./thesis.tsx";

const TABS = [
  ["pair", "Side by side"],
  ["poster", "Methods × shapes"],
  ["grid", "Grid of runs"],
  ["features", "Drop a feature"],
  ["thesis", "Lundborg's thesis on reading"],
] as const;

export function CompareView(): JSX.Element {
  const { act, chosen, isFree, opening } = useWorkspace();
  const { tab: wanted, baseline: options = chosen("options") } = chosen("compare");
  // The tables are scores of other settings, and the last two tabs are about other data.
  const offered = TABS.filter(
    ([name]) =>
      name === "pair" ||
      (isFree("method") &&
        (name === "poster" || isFree("quality")) &&
        (isFree("data") || name === "grid" || name === "features")),
  );
  const tab = offered.find(([name]) => name === wanted)?.[0] ?? "pair";
  const { value: info, error, stale, retry } = useInfo();
  const isStale = stale || opening.progress.value !== undefined;
  const isOnOwnData = tab !== "thesis" && tab !== "poster";
  return (
    <main class="wide-view" aria-busy={isStale}>
      <section class="panel" aria-label="Comparison">
        <header>
          <Segments
            label="Comparison"
            value={tab}
            choices={offered.filter(([name]) => name !== "features" || !info?.distances)}
            onChange={(tab) => act(showComparison(tab))}
          />
        </header>
        {isOnOwnData && error && !stale && <Trouble error={error} onRetry={retry} />}
        <Veil>
          <Stale when={isStale}>
            {isOnOwnData && info && <RowsInUse info={info} />}
            {tab === "pair" && info && <Pair info={info} />}
            {tab === "grid" && info && <Grid info={info} />}
            {tab === "features" && (
              <Part name="method">
                <div class="stack narrow">
                  <MethodSelect
                    options={options}
                    source={chosen("source")}
                    onChange={(changed) => act(chooseMethod(changed))}
                  />
                  <Folder id="settings" title="Settings">
                    <MethodSettings options={options} onChange={(changed) => act(setOptions(changed))} />
                  </Folder>
                </div>
              </Part>
            )}
            {tab === "features" && info && !info.distances && <DroppedFeatures info={info} />}
            {(tab === "grid" || tab === "features") && <ScoredAgainst column={info?.classColumn} />}
            {tab === "poster" && <Poster />}
            {tab === "thesis" && <Thesis />}
          </Stale>
        </Veil>
      </section>
      {isOnOwnData && (
        <div class="side left">
          <DataPanel />
          <TableNotes />
        </div>
      )}
    </main>
  );
}
