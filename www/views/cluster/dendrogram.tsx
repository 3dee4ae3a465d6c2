import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { intervene } from "../../store/actions/run.ts";
import { useExportable } from "../../ui/exportables.ts";
import { useLook } from "../../ui/look.ts";
import type { Painter } from "../../ui/painter.ts";
import { ARROWS, type Drag, type Point, Pointers, pointerHandlers } from "../../ui/pointers.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** Dragging up and down moves the cut. A click selects the branch under it, or else cuts there. */
export function Dendrogram({ painter }: { painter: Painter }): JSX.Element {
  const { act, chosen, isFree, run, selecting } = useWorkspace();
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook(canvas);
  useExportable({ name: "Dendrogram", canvas, svg: () => painter.map.treeSvg() });
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  useEffect(() => {
    painter.also = () => canvas.current && look && painter.map.paintTree(canvas.current, look);
    painter.redraw();
  }, [painter, look]);
  const cut = (clusters = 1, drag?: Point): void => {
    const frame = run.shown.peek();
    if (!frame || !isFree("tools") || frame.wanted.options !== chosen("options")) return;
    act(intervene({ step: frame.report.end, action: { kind: "cut", clusters: Math.max(1, clusters) } }, drag));
  };
  const begin = (start: Point): Drag => {
    let dragged = false;
    const move = ([, y]: Point): void => {
      dragged ||= Math.abs(y - start[1]) > 3;
      if (dragged) cut(painter.map.clustersAt(y), start);
    };
    const end = (at: Point): void => {
      const branch = dragged ? undefined : painter.map.branchAt(...at);
      if (branch) selecting.selectRows(branch);
      else cut(painter.map.clustersAt(at[1]), start);
    };
    return { move, end };
  };
  const { count = 1 } = run.shown.value?.report ?? {};
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    cut(count + arrow[0] + arrow[1]);
  };
  return (
    <div class="stage tree fading">
      <canvas
        ref={canvas}
        role="slider"
        tabIndex={0}
        title="Drag the cut up or down. Click a branch to select it."
        aria-label="Cut of the dendrogram"
        aria-valuemin={1}
        aria-valuemax={run.shown.value?.info.rows}
        aria-valuenow={count}
        aria-valuetext={`${count} clusters`}
        {...pointerHandlers(pointers, begin)}
        onWheel={undefined}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
