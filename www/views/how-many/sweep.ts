// The method on screen, for every k.
import type { Options } from "../../store/document.ts";
import { entryOf, hasK, optionsFor, withoutPickedRows } from "../../store/options.ts";
import type { Asked } from "../../ui/async.ts";
import { type Criterion, type Finding, type Findings, type Request, restarted } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { inForce, type Shown } from "../../workspace/run.ts";

/** A method that finds its own number of clusters is stood in for by one that is told. */
export function sweptOptions({ wanted, report, info, source }: Shown): Options {
  const options = withoutPickedRows(inForce(wanted.options, report.k));
  if (hasK(options.method)) return options;
  const standIn = info.distances || options.distance === "gower" ? "kmedoids" : "kmeans";
  return { ...optionsFor(standIn, options, source), k: Math.min(20, Math.max(1, report.count)) };
}

export function sweepRequest(frame: Shown, criterion: Criterion): Request & { kind: "sweep" } {
  return { kind: "sweep", options: sweptOptions(frame), changes: restarted(frame.wanted.changes), criterion };
}

export interface Sweep {
  /** The quickest first. */
  asked: Asked<Findings>[];
  findings: Finding[];
  /** What was run. */
  caption: string;
  /** The options that give the clusters of the curves. */
  options?: Options;
}

export function useSweep(isWanted = true): Sweep {
  const frame = useWorkspace().run.shown.value;
  const request = (criterion: Criterion, isDue: unknown) =>
    frame?.run.options && isWanted && isDue ? sweepRequest(frame, criterion) : undefined;
  const fit = useAnswer(frame?.source, request("fit", true));
  const gap = useAnswer(frame?.source, request("gap", fit.value));
  const asked = [fit, gap, useAnswer(frame?.source, request("stability", fit.value && (gap.value || gap.error)))];
  const [options, starts] = [frame && sweptOptions(frame), fit.value?.starts];
  const [own, swept] = [frame?.wanted.options, options].map((which) => entryOf(which?.method ?? "")?.about.label);
  const caption = `${own === swept ? "Each k is run by" : `${own} is not told k, so each k is run by`} “${swept}”${starts ? `, with the best of ${starts} starts` : ""}.`;
  return {
    asked,
    findings: asked.flatMap(({ value }) => value?.findings ?? []),
    caption,
    options: options && starts ? { ...options, restarts: starts } : options,
  };
}

/** What Export calls a measure's chart. */
export function chartName(measure: string): string {
  return `${measure} by k`;
}
