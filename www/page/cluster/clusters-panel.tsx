import type { JSX } from "preact";
import { type ClusterInfo, colourOf } from "../../wasm.ts";
import { clusterName, counted, grouped, percent } from "../format.ts";
import { Glyph, Swatch } from "../parts/glyph.tsx";
import { Folder } from "../parts/panel.tsx";
import { dark } from "../theme.ts";
import { shown } from "./run.ts";
import { inspection, toggleCluster } from "./selection.ts";

function Cluster({
  cluster,
  classes,
  largest,
}: {
  cluster: ClusterInfo;
  classes: string[];
  largest: number;
}): JSX.Element {
  const { label, size, mix, shades } = cluster;
  const shares = mix.filter(([, rows], rank) => rank === 0 || (rank < 3 && rows >= size / 20));
  return (
    <button
      type="button"
      class="cluster"
      title={`${clusterName(label)}, ${counted(size, "row")}`}
      aria-pressed={inspection.value?.clusters.includes(label) ?? false}
      onClick={() => toggleCluster(label)}
    >
      <Swatch label={label} />
      <b>{label + 1}</b>
      {shades && <Glyph shades={shades} />}
      <span class="cluster-mix">
        <span>{shares.map(([name, rows]) => `${percent(rows / size, 0)} “${classes[name]}”`).join(", ")}</span>
        <i style={{ width: percent(size / largest), background: colourOf(label, dark.value) }} />
      </span>
      <span class="quiet">{grouped(size)}</span>
    </button>
  );
}

function List(): JSX.Element {
  const { clusters = [], count = 0 } = shown.value?.report ?? {};
  const largest = Math.max(...clusters.map(({ size }) => size));
  return (
    <div class="cluster-list">
      {clusters.map((cluster) => (
        <Cluster key={cluster.label} cluster={cluster} classes={shown.value?.info.classes ?? []} largest={largest} />
      ))}
      {count > clusters.length && <p class="quiet">and {grouped(count - clusters.length)} more in the map</p>}
      {count === 0 && <p class="quiet">No row is in a cluster yet.</p>}
    </div>
  );
}

export function ClustersPanel(): JSX.Element {
  return (
    <Folder title="Clusters" class="panel" aside={grouped(shown.value?.report.count ?? 0)}>
      <List />
    </Folder>
  );
}
