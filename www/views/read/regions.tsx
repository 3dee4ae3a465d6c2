import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { setQuery } from "../../store/actions/read.ts";
import { useExportable } from "../../ui/exportables.ts";
import { usePainter } from "../../ui/painter.ts";
import { positionOf } from "../../ui/pointers.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { TrainedModel } from "./trained.ts";

export function Regions({ model: { options, ready } }: { model: TrainedModel }): JSX.Element {
  const { act, chosen, store } = useWorkspace();
  const [source, { query }] = [chosen("source"), chosen("read")];
  const { value, stale } = useAnswer(source, ready ? { kind: "regions", options } : undefined);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  const isStale = stale || !value;
  useExportable({ name: "Decision regions", canvas, svg: () => painter.map.svg() }, !isStale);
  useEffect(() => value && painter.show(value.layout, value.picture), [painter, value]);
  useEffect(
    () =>
      painter.change((map) =>
        map.setDrawing(query.kind === "place" ? Float32Array.of(...query.place, 0) : undefined, new Uint8Array()),
      ),
    [painter, query],
  );
  const read = (event: MouseEvent): void =>
    act(
      setQuery(
        { kind: "place", place: [...painter.map.positionAt(...positionOf(event))] as [number, number] },
        store.document.peek(),
      ),
    );
  const rings =
    { svm: " Rings are support vectors, and the pale band is the margin.", compression: " Rings are anchors." }[
      options.method
    ] ?? "";
  return (
    <figure>
      <figcaption>
        What it would answer everywhere, under the training rows.{rings} Click a place to have it read.
      </figcaption>
      <div class={isStale ? "stage regions fading stale" : "stage regions fading"}>
        <canvas ref={canvas} role="img" aria-label="Decision regions, coloured by the class read" onPointerUp={read} />
      </div>
    </figure>
  );
}
