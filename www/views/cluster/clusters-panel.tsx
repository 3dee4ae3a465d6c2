import { Fragment, type JSX } from "preact";
import { nameCluster } from "../../store/actions/run.ts";
import { TextField } from "../../ui/fields.tsx";
import { clusterName, grouped, percent } from "../../ui/format.ts";
import { Glyph, Swatch } from "../../ui/glyph.tsx";
import { Folder } from "../../ui/panel.tsx";
import { dark } from "../../ui/theme.ts";
import { type ClusterInfo, colourOf, counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { isByClass } from "../common/colouring.ts";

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
  const { label, name, description, size, mix, shades, colour: own } = cluster;
  // As in the map: a picture's pixels have their own colours, and else the colours may be the classes'.
  const look = byClass ? (mix[0]?.[0] ?? -1) : label;
  const colour = own ? `rgb(${own.join()})` : colourOf(look, dark.value);
  const shares = mix.filter(([, rows], rank) => rank === 0 || (rank < 3 && rows >= size / 20));
  return (
    <button
      type="button"
      class="cluster"
      title={`${clusterName(label, name)}, ${counted(size, "row")}`}
      aria-pressed={selecting.inspection.value?.clusters.includes(label) ?? false}
      onClick={() => selecting.toggleCluster(label)}
    >
      <Swatch label={look} colour={colour} />
      <b>{label + 1}</b>
      {shades && <Glyph shades={shades} />}
      <span class="cluster-mix">
        {description && <span class="description">{description}</span>}
        <span>{shares.map(([name, rows]) => `${percent(rows / size, 0)} “${classes[name]}”`).join(", ")}</span>
        <i style={{ width: percent(size / largest), background: colour }} />
      </span>
      <span class="quiet">{grouped(size)}</span>
    </button>
  );
}

function NameField({ cluster: { label, name = "", named } }: { cluster: ClusterInfo }): JSX.Element {
  const { act, chosen, engine, run } = useWorkspace();
  const rename = async (text: string): Promise<void> => {
    const frame = run.shown.peek();
    const rows =
      frame && (await engine.ask(frame.source, { kind: "name", run: frame.run, label }).catch(() => undefined));
    if (rows && frame.source === chosen("source")) act(nameCluster({ ...rows, name: text.trim() }, named));
  };
  return (
    <TextField
      label={`Name of cluster ${label + 1}`}
      placeholder="Name it"
      maxLength={60}
      value={name}
      onChange={rename}
    />
  );
}

function List(): JSX.Element {
  const workspace = useWorkspace();
  const { shown } = workspace.run;
  const { clusters = [], count = 0 } = shown.value?.report ?? {};
  const largest = Math.max(...clusters.map(({ size }) => size));
  const isNamed = shown.value?.info.tabular && !shown.value.report.ways.forward;
  return (
    <div class={`cluster-list fading ${isNamed ? "named" : ""}`}>
      {clusters.map((cluster) => (
        <Fragment key={cluster.label}>
          <Cluster
            cluster={cluster}
            classes={shown.value?.info.classes ?? []}
            largest={largest}
            byClass={isByClass(workspace)}
          />
          {isNamed && <NameField cluster={cluster} />}
        </Fragment>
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
    <Folder
      id="clusters"
      title="Clusters"
      class="panel"
      startOpen
      aside={shown.value && <span class="fading">{grouped(shown.value.report.count)}</span>}
    >
      {shown.value && <List />}
    </Folder>
  );
}
