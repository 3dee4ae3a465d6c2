import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { reading } from "../pad/reading.ts";
import { IconButton } from "../parts/icon.tsx";
import { type Painter, usePainter } from "../parts/painter.ts";
import { ProgressBar } from "../parts/progress.tsx";
import { useLanding } from "./landing.ts";
import { byClass, Legend, MapOptions } from "./map-options.tsx";
import { ARROWS, lookAround, Pointers, positionOf, zoomByWheel, zoomCentre } from "./navigation.ts";
import { dwell } from "./player.ts";
import { type Pointed, RowCard } from "./row-card.tsx";
import { cancel, playing, progress, shown } from "./run.ts";

const GLIDE_MS = 250;

function DrawingMarker({ painter }: { painter: Painter }): null {
  const place = useLanding()?.[0];
  const shades = reading.value.shades;
  useEffect(
    () => painter.change((map) => map.setDrawing(place && Float32Array.from(place), Uint8Array.from(shades))),
    [painter, place, shades],
  );
  return null;
}

function Caption(): JSX.Element {
  const { sentence = "", summary = "", notes = [] } = shown.value?.report ?? {};
  return (
    <footer>
      <p class="sentence" aria-live={playing.value ? "off" : "polite"}>
        {sentence}
      </p>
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
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  const pointed = useSignal<Pointed | undefined>(undefined);
  useSignalEffect(() => {
    if (shown.value)
      painter.show(shown.value.layout, shown.value.picture, playing.peek() ? Math.min(GLIDE_MS, dwell()) : GLIDE_MS);
  });
  useSignalEffect(() => painter.change((map) => map.setByClass(byClass.value)));

  const turns = (): boolean => shown.peek()?.report.axes.kind === "solid";
  const point = ([x, y]: [number, number]): void => {
    const row = painter.change((map) => map.point(x, y));
    const { width = 0, height = 0 } = painter.look ?? {};
    pointed.value = row === undefined ? undefined : { row, at: [x, y], flip: [x > width / 2, y > height / 2] };
  };
  const pointAway = (): void => point([-1e6, -1e6]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const [arrow, factor] = [ARROWS[event.key], { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key]];
    if (event.ctrlKey || event.metaKey || !(arrow || factor)) return;
    event.preventDefault();
    if (arrow) lookAround(painter, turns()).move([0, 0], [30 * arrow[0], 30 * arrow[1]]);
    if (factor) zoomCentre(painter, factor);
  };
  return (
    <section class="panel map" aria-label="Map">
      <header>
        <MapOptions />
      </header>
      <div class="stage">
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label="Map of the rows. Arrow keys move it; plus and minus zoom."
          aria-describedby="summary"
          onKeyDown={onKeyDown}
          onWheel={(event) => zoomByWheel(painter, event)}
          onPointerDown={(event) => {
            point(positionOf(event));
            pointers.press(event, (_) => lookAround(painter, turns() && !event.shiftKey));
          }}
          onPointerMove={(event) => (pointers.busy ? [pointAway(), pointers.move(event)] : point(positionOf(event)))}
          onPointerUp={(event) => pointers.release(event)}
          onPointerCancel={(event) => pointers.release(event)}
          onPointerLeave={(event) => event.pointerType === "mouse" && pointAway()}
        />
        <div class="zoom">
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomCentre(painter, 1.4)} />
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomCentre(painter, 1 / 1.4)} />
          <IconButton icon="fit" label="Fit the map" onClick={() => painter.change((map) => map.fit())} />
        </div>
        {pointed.value && <RowCard {...pointed.value} />}
        <DrawingMarker painter={painter} />
        <Working />
      </div>
      <Caption />
    </section>
  );
}
