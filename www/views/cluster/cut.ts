import type { HTMLAttributes } from "preact";
import { intervene } from "../../store/actions/run.ts";
import { ARROWS } from "../../ui/pointers.ts";
import { useWorkspace } from "../../workspace/context.ts";

interface Cut {
  /** The cuts of one `drag` are one step to undo. */
  cut(clusters?: number, drag?: unknown): void;
  /** What makes an element the cut's slider, for the keyboard and for screen readers. */
  slider: Omit<HTMLAttributes<HTMLElement>, "ref"> & object;
}

export function useCut(): Cut {
  const { act, chosen, isFree, run } = useWorkspace();
  const { report, info, wanted } = run.shown.value ?? {};
  const count = report?.count ?? 1;
  const cut: Cut["cut"] = (clusters = 1, drag = undefined) => {
    if (!report || !isFree("tools") || !isFree("method") || wanted?.options !== chosen("options")) return;
    act(intervene({ step: report.end, action: { kind: "cut", clusters: Math.max(1, clusters) } }, drag));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    cut(count + arrow[0] + arrow[1]);
  };
  const slider = {
    role: "slider",
    tabIndex: 0,
    "aria-label": "Cut of the dendrogram",
    "aria-valuemin": 1,
    "aria-valuemax": info?.rows,
    "aria-valuenow": count,
    "aria-valuetext": `${count} clusters`,
    onKeyDown,
  } as const;
  return { cut, slider };
}
