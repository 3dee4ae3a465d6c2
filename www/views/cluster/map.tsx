import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useExportable } from "../../ui/exportables.ts";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { type Painter, usePainter } from "../../ui/painter.ts";
import { type Drag, type Point, Pointers, pointerHandlers, positionOf, zoomCentre } from "../../ui/pointers.ts";
import { ProgressBar } from "../../ui/progress.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { Endings, withChoices } from "../common/in-force.tsx";
import { Part } from "../common/part.tsx";
import { Trouble } from "../common/trouble.tsx";
import { Advice } from "./advice.tsx";
import { Dendrogram } from "./dendrogram.tsx";
import { KEYS, Keyboard } from "./keyboard.ts";
import { useLanding } from "./landing.ts";
import { isByClass, Legend, MapOptions } from "./map-options.tsx";
import { type Pointed, RowCard } from "./row-card.tsx";
import { begin, Hint, Toolbar } from "./tools.tsx";

const GLIDE_MS = 250;

function DrawingMarker({ painter }: { painter: Painter }): null {
  const { reading, run } = useWorkspace();
  const [position, { shades }, isForming] = [useLanding()?.[0], reading.value, !!run.previews.current.value];
  useEffect(() => painter.showQuery(isForming ? undefined : position, shades), [painter, position, shades, isForming]);
  return null;
}

function Caption(): JSX.Element {
  const { run, player } = useWorkspace();
  const { sentence = "", summary = "", notes = [], inForce = [] } = run.shown.value?.report ?? {};
  return (
    <footer class="fading">
      {run.failure.value ? (
        <Trouble error={run.failure.value} rows={run.info.value?.rows} onRetry={() => run.retry()} />
      ) : (
        <p class="sentence" aria-live={player.playing.value ? "off" : "polite"}>
          {run.previews.current.value
            ? "The t-SNE map forms: each row is pulled towards its neighbours and pushed away from all others."
            : sentence}
        </p>
      )}
      <Advice />
      <Legend />
      <p class="quiet in-force">
        <output id="summary" aria-label="Summary" aria-live="off">
          {withChoices(summary, inForce)}
        </output>{" "}
        {notes.join(" ")} <Endings choices={inForce} />
      </p>
    </footer>
  );
}

function Working(): JSX.Element | null {
  const { run } = useWorkspace();
  return run.progress.value ? <ProgressBar progress={run.progress.value} onCancel={() => run.cancel()} /> : null;
}

export function MapPanel(): JSX.Element {
  const workspace = useWorkspace();
  const { run, player, selecting, tools } = workspace;
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  const hasRows = run.info.value !== undefined;
  useExportable({ name: "Map", canvas, svg: () => painter.map.svg() }, hasRows);
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  const pointed = useSignal<Pointed | undefined>(undefined);
  useSignalEffect(() => {
    const [frame, forming] = [run.shown.value, run.previews.current.value];
    if (forming) painter.preview(forming);
    else if (frame)
      painter.show(frame.layout, frame.picture, player.playing.peek() ? Math.min(GLIDE_MS, player.dwell()) : GLIDE_MS);
  });
  useSignalEffect(() =>
    painter.change((map) => {
      const isForming = run.previews.current.value !== undefined;
      map.setByClass(isByClass(workspace) || isForming);
      map.select(isForming ? undefined : selecting.selection.value);
    }),
  );
  const hasTree = useComputed(() => run.shown.value?.report.tree).value;

  const point = ([x, y]: [number, number]): void => {
    const row = painter.change((map) => map.point(x, y));
    const { width = 0, height = 0 } = painter.look ?? {};
    pointed.value = row === undefined ? undefined : { row, at: [x, y], flip: [x > width / 2, y > height / 2] };
  };
  const pointAway = (): void => point([-1e6, -1e6]);
  const keyboard = useMemo(() => new Keyboard(workspace, painter, point), [painter]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey && keyboard.press(event.key)) event.preventDefault();
  };
  const press = (at: Point, event: PointerEvent): Drag => {
    point(at);
    return begin(workspace, painter, at, event.shiftKey);
  };
  return (
    <section class="panel map" aria-label="Map">
      <header>
        <Part name="tools">
          <MapOptions />
          <Toolbar />
        </Part>
      </header>
      <div class="stage">
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label={`Map of the rows. ${KEYS}`}
          class={`fading ${tools.current.value === "look" ? "" : "grabbing"} ${hasRows || !run.failure.value ? "" : "empty"}`}
          aria-describedby="summary"
          onKeyDown={onKeyDown}
          {...pointerHandlers(pointers, press)}
          onBlur={pointAway}
          onPointerMove={(event) => (pointers.busy ? [pointAway(), pointers.move(event)] : point(positionOf(event)))}
          onPointerLeave={(event) => event.pointerType === "mouse" && pointAway()}
        />
        <Icon name="plus" />
        <Hint />
        <div class="zoom">
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomCentre(painter, 1.4)} />
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomCentre(painter, 1 / 1.4)} />
          <IconButton icon="fit" label="Fit the map" onClick={() => painter.change((map) => map.fit())} />
        </div>
        <div aria-live="polite">{pointed.value && <RowCard {...pointed.value} />}</div>
        <DrawingMarker painter={painter} />
        <Working />
      </div>
      {hasTree && <Dendrogram painter={painter} />}
      <Caption />
    </section>
  );
}
