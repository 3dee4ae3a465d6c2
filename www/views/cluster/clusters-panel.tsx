import type { JSX } from "preact";
import { clusterName, grouped, percent } from "../../ui/format.ts";
import { Glyph, Swatch } from "../../ui/glyph.tsx";
import { Folder } from "../../ui/panel.tsx";
import { dark } from "../../ui/theme.ts";
import { type ClusterInfo, colourOf, counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { isByClass } from "./map-options.tsx";

function Cluster({
  cluster,
  classes,
  largest,
  byClass,
}: {
  cluster: ClusterInfo;
  classes: string[];
  largest: number;
  byClass: boolean;
}): JSX.Element {
  const { selecting } = useWorkspace();
  const { label, size, mix, shades, colour: own } = cluster;
  // As in the map: a picture's pixels have their own colours, and else the colours may be the classes'.
  const look = byClass ? (mix[0]?.[0] ?? -1) : label;
  const colour = own ? `rgb(${own.join()})` : colourOf(look, dark.value);
  const shares = mix.filter(([, rows], rank) => rank === 0 || (rank < 3 && rows >= size / 20));
  return (
    <button
      type="button"
      class="cluster"
      title={`${clusterName(label)}, ${counted(size, "row")}`}
      aria-pressed={selecting.inspection.value?.clusters.includes(label) ?? false}
      onClick={() => selecting.toggleCluster(label)}
    >
      <Swatch label={look} colour={colour} />
      <b>{label + 1}</b>
      {shades && <Glyph shades={shades} />}
      <span class="cluster-mix">
        <span>{shares.map(([name, rows]) => `${percent(rows / size, 0)} “${classes[name]}”`).join(", ")}</span>
        <i style={{ width: percent(size / largest), background: colour }} />
      </span>
      <span class="quiet">{grouped(size)}</span>
    </button>
  );
}

function List(): JSX.Element {
  const workspace = useWorkspace();
  const { shown } = workspace.run;
  const { clusters = [], count = 0 } = shown.value?.report ?? {};
  const largest = Math.max(...clusters.map(({ size }) => size));
  return (
    <div class="cluster-list fading">
      {clusters.map((cluster) => (
        <Cluster
          key={cluster.label}
          cluster={cluster}
          classes={shown.value?.info.classes ?? []}
          largest={largest}
          byClass={isByClass(workspace)}
        />
      ))}
      {count > clusters.length && <p class="quiet">and {grouped(count - clusters.length)} more in the map</p>}
      <p class="quiet">
        {count ? "Click a cluster, or lasso some rows, to see what sets them apart." : "No row is in a cluster yet."}
      </p>
    </div>
  );
}

export function ClustersPanel(): JSX.Element {
  const {
    run: { shown },
  } = useWorkspace();
  return (
    <Folder id="clusters" title="Clusters" class="panel" startOpen aside={grouped(shown.value?.report.count ?? 0)}>
      <List />
    </Folder>
  );
}
