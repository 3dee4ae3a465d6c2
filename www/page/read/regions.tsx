import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { positionOf } from "../cluster/navigation.ts";
import { useFigure } from "../export/figures.ts";
import { useAnswer } from "../parts/answer.ts";
import { usePainter } from "../parts/painter.ts";
import { engine } from "../services.ts";
import { chosen } from "../state.ts";
import { ask } from "./choices.ts";
import type { Pupil } from "./pupil.ts";

export function Regions({ pupil: { options, ready, marks } }: { pupil: Pupil }): JSX.Element {
  const [source, { query }] = [chosen("source"), chosen("read")];
  const { value } = useAnswer(
    (control) => (ready ? engine.ask("regions", control, source, options) : undefined),
    [ready, marks.value],
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  useFigure("Decision regions", canvas, () => painter.map.svg());
  useEffect(() => value && painter.show(value.layout, value.picture), [painter, value]);
  useEffect(
    () =>
      painter.change((map) =>
        map.setDrawing(query.kind === "place" ? Float32Array.of(...query.place, 0) : undefined, new Uint8Array()),
      ),
    [painter, query],
  );
  const read = (event: MouseEvent): void =>
    ask({ kind: "place", place: [...painter.map.placeAt(...positionOf(event))] as [number, number] });
  const rings =
    { svm: " Rings are support vectors, and the pale band is the margin.", compression: " Rings are anchors." }[
      options.method
    ] ?? "";
  return (
    <figure>
      <figcaption>
        What it would answer everywhere, under the training rows.{rings} Click a place to have it read.
      </figcaption>
      <div class="stage regions">
        <canvas ref={canvas} role="img" aria-label="Decision regions, coloured by the class read" onPointerUp={read} />
      </div>
    </figure>
  );
}
