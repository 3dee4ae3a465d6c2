// The figures of a run, whether or not they are on screen.
import type { Control } from "../../engine/jobs.ts";
import { type Chart, type Criterion, chartSvg } from "../../wasm.ts";
import type { Shown } from "../../workspace/run.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isByClass } from "../common/colouring.ts";
import { chartName, sweepRequest, sweptOptions } from "../how-many/sweep.ts";

export interface Figure {
  name: string;
  svg: (control: Control) => string | Promise<string>;
}

export function figuresOf(workspace: Workspace, frame: Shown): Figure[] {
  const [{ engine, tabs }, { source, run, report, info }] = [workspace, frame];
  const drawn = (name: string, figure: string): Figure => ({
    name,
    svg: (control) => engine.ask(source, { kind: "svg", run, figure, byClass: isByClass(workspace) }, control),
  });
  const charted = (name: string, chart: (control: Control) => Promise<Chart | undefined>): Figure => ({
    name,
    svg: async (control) =>
      chartSvg(
        (await chart(control)) ?? (await Promise.reject(new Error(`“${name}” cannot be made for these clusters.`))),
      ),
  });
  const diagnosed = (control: Control) => engine.ask(source, { kind: "diagnosis", run }, control);
  const swept = (measure: string, criterion: Criterion): Figure =>
    charted(chartName(measure), async (control) => {
      const found = (await engine.ask(source, sweepRequest(frame, criterion), control)).findings.find(
        ({ name }) => name === measure,
      );
      return found && { ...found.chart, marker: report.count };
    });
  const isJudged = tabs.offered.value.includes("howMany");
  const figures: [applies: unknown, figure: Figure][] = [
    [true, drawn("Map", "map")],
    [report.tree, drawn("Dendrogram", "tree")],
    [report.condensed, drawn("Condensed tree", "tree")],
    [report.network, drawn("Net", "net")],
    [
      info.tabular && report.components > 2,
      charted("Scree plot", (control) => engine.ask(source, { kind: "scree", run }, control)),
    ],
    [
      isJudged && report.curve.series[0]?.points.length,
      charted(`${report.curve.title} by step`, async () => report.curve),
    ],
    [
      isJudged && report.count > 1,
      charted("Silhouette of each row", async (control) => (await diagnosed(control)).silhouettes),
    ],
    [
      isJudged && report.automatic.some(([name]) => name === "minRows"),
      charted("k-distance plot", async (control) => (await diagnosed(control)).kDistances),
    ],
    [isJudged, swept("Elbow", "fit")],
    [isJudged, swept("Silhouette", "fit")],
    [isJudged && sweptOptions(frame).method === "mixture", swept("BIC", "fit")],
    [isJudged && !info.distances, swept("Gap statistic", "gap")],
    [isJudged, swept("Stability", "stability")],
  ];
  return figures.filter(([applies]) => applies).map(([, figure]) => figure);
}
