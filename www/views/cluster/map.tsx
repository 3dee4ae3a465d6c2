import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useExportable } from "../../ui/exportables.ts";
import { Icon } from "../../ui/icon.tsx";
import { type Painter, useFeed, usePainter } from "../../ui/painter.ts";
import { type Drag, type Point, Pointers, pointerHandlers, positionOf } from "../../ui/pointers.ts";
import { Zoom } from "../../ui/zoom.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { isByClass } from "../common/colouring.ts";
import { Dendrogram } from "./dendrogram.tsx";
import { KEYS, Keyboard } from "./keyboard.ts";
import { useLanding } from "./landing.ts";
import { Pins } from "./pins.tsx";
import { type Pointed, PointedCard } from "./pointed-card.tsx";
import { hasScree, Scree } from "./scree.tsx";
import { begin } from "./tools.tsx";

function DrawingMarker({ painter }: { painter: Painter }): null {
  const { reading, run } = useWorkspace();
  const [position, { shades }, isForming] = [useLanding()?.[0], reading.value, !!run.glimpses.current.value];
  useEffect(() => painter.showQuery(isForming ? undefined : position, shades), [painter, position, shades, isForming]);
  return null;
}

/** A `small` one goes without what stands under it. */
export function MapStage({ small }: { small?: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const { run, player, selecting, tools } = workspace;
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  const hasRows = run.info.value !== undefined;
  useExportable({ name: "Map", svg: () => painter.map.svg() }, hasRows);
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  const pointed = useSignal<Pointed | undefined>(undefined);
  const painted = useRef<unknown>(undefined);
  useFeed(painter, () => {
    const frame = run.shown.value;
    const { layout, picture } = run.glimpses.current.value ?? {};
    // Under other settings the prototypes are others, and a slider's picture should be there at once.
    const glide = frame?.wanted.options === painted.current ? player.glide() : 0;
    painted.current = frame?.wanted.options;
    if (layout && picture) painter.show(layout, picture, glide);
    else if (layout) painter.preview(layout);
    else if (frame) painter.show(frame.layout, frame.picture, glide);
  });
  useFeed(painter, () =>
    painter.change((map) => {
      const glimpse = run.glimpses.current.value;
      map.setByClass(isByClass(workspace) || (glimpse !== undefined && !glimpse.picture));
      map.select(glimpse ? undefined : selecting.selection.value);
    }),
  );
  const isGlimpsed = useComputed(() => run.glimpses.current.value !== undefined).value;
  const hasTree = useComputed(() => run.shown.value?.report.tree || run.shown.value?.report.condensed).value;

  const point = ([x, y]: [number, number]): void => {
    const subject = run.glimpses.current.peek() ? undefined : painter.change((map) => map.point(x, y));
    const { width = 0, height = 0 } = painter.look ?? {};
    pointed.value = subject && { subject, at: [x, y], flip: [x > width / 2, y > height / 2] };
  };
  const pointAway = (): void => {
    painter.change((map) => map.pointAway());
    pointed.value = undefined;
  };
  const keyboard = useMemo(
    () => new Keyboard(workspace, painter, point, (at) => begin(workspace, painter, at, false)),
    [painter],
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey && keyboard.press(event.key)) event.preventDefault();
  };
  const press = (at: Point, event: PointerEvent): Drag => {
    point(at);
    return begin(workspace, painter, at, event.shiftKey);
  };
  return (
    <>
      <div class="stage">
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label={`Map of the rows. ${KEYS}`}
          class={`${isGlimpsed ? "" : "fading"} ${tools.current.value === "look" && !workspace.taking.wantsClick.value ? "" : "grabbing"} ${hasRows || !run.failure.value ? "" : "empty"}`}
          aria-describedby="summary"
          onKeyDown={onKeyDown}
          {...pointerHandlers(pointers, press)}
          onBlur={pointAway}
          onPointerMove={(event) => (pointers.busy ? [pointAway(), pointers.move(event)] : point(positionOf(event)))}
          onPointerLeave={(event) => event.pointerType === "mouse" && pointAway()}
        />
        <Icon name="plus" />
        <Zoom painter={painter} />
        <div aria-live="polite">{pointed.value && <PointedCard {...pointed.value} />}</div>
        <DrawingMarker painter={painter} />
        <Pins painter={painter} />
      </div>
      {!small && (hasScree(workspace) ? <Scree /> : hasTree && <Dendrogram painter={painter} />)}
    </>
  );
}
