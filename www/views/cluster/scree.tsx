// The scree plot under a PCA map, with the choice to cluster on the first components.
import type { JSX } from "preact";
import { setOptions } from "../../store/actions/run.ts";
import { showScree } from "../../store/actions/view.ts";
import { Chart } from "../../ui/chart.tsx";
import { NumberField, Tick } from "../../ui/fields.tsx";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Part } from "../common/part.tsx";

export function hasScree({ chosen, run }: Workspace): boolean {
  if (!chosen("scree")) return false;
  const { report, info } = run.shown.value ?? {};
  return !!report && !!info?.tabular && report.components > 2 && ["pca", "components"].includes(report.axes.kind);
}

export function ScreeTick(): JSX.Element {
  const { act, chosen } = useWorkspace();
  return <Tick label="Scree plot" checked={chosen("scree")} onChange={(shown) => act(showScree(shown))} />;
}

export function Scree(): JSX.Element {
  const { act, run } = useWorkspace();
  const [frame, options] = [run.shown.value, run.options.value];
  const { value: chart } = useAnswer(frame?.source, frame && { kind: "scree", run: frame.run });
  const [isUsed, count] = [options.space === "components", Number(options.components ?? 2)];
  const use = (components?: number): void =>
    act(setOptions({ ...options, space: components ? "components" : undefined, components, bounds: undefined }));
  return (
    <div class="scree">
      {chart ? <Chart chart={chart} name="Scree plot" /> : <div class="chart" />}
      <Part name="method">
        <div class="stack">
          <Tick
            label="Cluster on the first components"
            checked={isUsed}
            onChange={(on) => use(on ? count : undefined)}
          />
          <NumberField label="How many" whole min={1} max={frame?.info.features.length} value={count} onChange={use} />
        </div>
      </Part>
    </div>
  );
}
