import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Painter, useTreeStrip } from "../../ui/painter.ts";
import { type Drag, type Point, Pointers, pointerHandlers } from "../../ui/pointers.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { useCut } from "./cut.ts";

/** Dragging up and down moves the cut. A click selects the branch under it, or else cuts there. */
export function Dendrogram({ painter }: { painter: Painter }): JSX.Element {
  const { run, selecting } = useWorkspace();
  const canvas = useTreeStrip(painter);
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  const { cut, slider } = useCut();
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
  if (run.shown.value?.report.condensed) {
    return (
      <div class="stage tree fading">
        <canvas ref={canvas} role="img" aria-label="The condensed tree" />
      </div>
    );
  }
  return (
    <div class="stage tree fading">
      <canvas
        ref={canvas}
        title="Drag the cut up or down. Click a branch to select it."
        {...slider}
        {...pointerHandlers(pointers, begin)}
        onWheel={undefined}
      />
    </div>
  );
}
