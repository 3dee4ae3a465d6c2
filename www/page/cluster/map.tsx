import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useFigure } from "../export/figures.ts";
import { reading } from "../pad/drawing.ts";
import { Icon, IconButton } from "../parts/icon.tsx";
import { type Painter, usePainter } from "../parts/painter.ts";
import { ProgressBar } from "../parts/progress.tsx";
import { Part } from "../share/parts.tsx";
import { Advice } from "./advice.tsx";
import { Dendrogram } from "./dendrogram.tsx";
import { KEYS, Keyboard } from "./keyboard.ts";
import { useLanding } from "./landing.ts";
import { byClass, Legend, MapOptions } from "./map-options.tsx";
import { type Drag, type Point, Pointers, pointerHandlers, positionOf, zoomCentre } from "./navigation.ts";
import { dwell } from "./player.ts";
import { preview } from "./previews.ts";
import { type Pointed, RowCard } from "./row-card.tsx";
import { cancel, playing, progress, shown } from "./run.ts";
import { selection } from "./selection.ts";
import { begin, Hint, Toolbar, tool } from "./tools.tsx";

const GLIDE_MS = 250;

function DrawingMarker({ painter }: { painter: Painter }): null {
  const place = useLanding()?.[0];
  const shades = reading.value.shades;
  useEffect(
    () =>
      painter.change((map) =>
        map.setDrawing(place && !preview.peek() ? Float32Array.from(place) : undefined, Uint8Array.from(shades)),
      ),
    [painter, place, shades, preview.value],
  );
  return null;
}

function Caption(): JSX.Element {
  const { sentence = "", summary = "", notes = [] } = shown.value?.report ?? {};
  return (
    <footer>
      <p class="sentence" aria-live={playing.value ? "off" : "polite"}>
        {preview.value
          ? "The t-SNE map forms: each row is pulled towards its neighbours and pushed away from all others."
          : sentence}
      </p>
      <Advice />
      <Legend />
      <p class="quiet">
        <output id="summary" aria-label="Summary" aria-live="off">
          {summary}
        </output>{" "}
        {notes.join(" ")}
      </p>
    </footer>
  );
}

function Working(): JSX.Element | null {
  return progress.value ? <ProgressBar progress={progress.value} onCancel={cancel} /> : null;
}

export function MapPanel(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  useFigure("Map", canvas, () => painter.map.svg());
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  const pointed = useSignal<Pointed | undefined>(undefined);
  useSignalEffect(() => {
    const [frame, forming] = [shown.value, preview.value];
    if (forming) painter.preview(forming);
    else if (frame) painter.show(frame.layout, frame.picture, playing.peek() ? Math.min(GLIDE_MS, dwell()) : GLIDE_MS);
  });
  useSignalEffect(() =>
    painter.change((map) => {
      map.setByClass(byClass.value || preview.value !== undefined);
      map.select(preview.value ? undefined : selection.value);
    }),
  );
  const hasTree = useComputed(() => shown.value?.report.tree).value;

  const point = ([x, y]: [number, number]): void => {
    const row = painter.change((map) => map.point(x, y));
    const { width = 0, height = 0 } = painter.look ?? {};
    pointed.value = row === undefined ? undefined : { row, at: [x, y], flip: [x > width / 2, y > height / 2] };
  };
  const pointAway = (): void => point([-1e6, -1e6]);
  const keyboard = useMemo(() => new Keyboard(painter, point), [painter]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey && keyboard.press(event.key)) event.preventDefault();
  };
  const press = (at: Point, event: PointerEvent): Drag => {
    point(at);
    return begin(painter, at, event.shiftKey);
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
          class={tool.value === "look" ? "" : "grabbing"}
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
