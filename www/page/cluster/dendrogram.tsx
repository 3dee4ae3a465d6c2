import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useFigure } from "../export/figures.ts";
import { useLook } from "../parts/look.ts";
import type { Painter } from "../parts/painter.ts";
import { isFree } from "../share/parts.tsx";
import { cutTree } from "./changes.ts";
import { ARROWS, type Drag, type Point, Pointers, pointerHandlers } from "./navigation.ts";
import { playing, shown } from "./run.ts";
import { selectRows } from "./selection.ts";

/** Dragging up and down moves the cut. A click selects the branch under it, or else cuts there. */
export function Dendrogram({ painter }: { painter: Painter }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook(canvas);
  useFigure("Dendrogram", canvas, () => painter.map.treeSvg());
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  useEffect(() => {
    painter.also = () => canvas.current && look && painter.map.paintTree(canvas.current, look);
    painter.redraw();
  }, [painter, look]);
  const cut = (clusters = 1): void => {
    if (!isFree("tools")) return;
    playing.value = false;
    cutTree(Math.max(1, clusters));
  };
  const begin = (start: Point): Drag => {
    let dragged = false;
    const move = ([, y]: Point): void => {
      dragged ||= Math.abs(y - start[1]) > 3;
      if (dragged) cut(painter.map.clustersAt(y));
    };
    const end = (at: Point): void => {
      const branch = dragged ? undefined : painter.map.branchAt(...at);
      if (branch) selectRows(branch);
      else cut(painter.map.clustersAt(at[1]));
    };
    return { move, end };
  };
  const { count = 1 } = shown.value?.report ?? {};
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    cut(count + arrow[0] + arrow[1]);
  };
  return (
    <div class="stage tree">
      <canvas
        ref={canvas}
        role="slider"
        tabIndex={0}
        title="Drag the cut up or down. Click a branch to select it."
        aria-label="Cut of the dendrogram"
        aria-valuemin={1}
        aria-valuemax={shown.value?.info.rows}
        aria-valuenow={count}
        aria-valuetext={`${count} clusters`}
        {...pointerHandlers(pointers, begin)}
        onWheel={undefined}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
