// The training rows on a map, with what is being read and what the reader compares it with.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { setQuery } from "../../store/actions/read.ts";
import { useExportable } from "../../ui/exportables.ts";
import { ClassLegend } from "../../ui/legend.tsx";
import { usePainter } from "../../ui/painter.ts";
import { positionOf } from "../../ui/pointers.ts";
import type { Explanation, Query } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { TrainedModel } from "./trained.ts";

const RINGS: Record<string, string> = {
  svm: " Rings are support vectors, and the pale band is the margin.",
  compression: " Rings are anchors.",
};

interface Props {
  model: TrainedModel;
  query: Query;
  explanation: Explanation;
}

export function ReaderMap({ model: { options, ready }, query, explanation }: Props): JSX.Element {
  const { act, chosen, reading, store } = useWorkspace();
  const isDrawing = query.kind === "counts";
  const { value, stale } = useAnswer(chosen("source"), ready ? { kind: "readerMap", options, isDrawing } : undefined);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  const { figure, caption = "", classes = [], hasRegions } = value ?? {};
  const name = hasRegions ? "Decision regions" : "The reader's map";
  useExportable({ name, svg: () => painter.map.svg() }, !stale && value !== undefined);
  useEffect(() => figure && painter.show(figure.layout, figure.picture), [painter, figure]);
  useEffect(() => {
    const { position, callouts, answer } = explanation;
    painter.showQuery(
      position,
      isDrawing ? reading.peek().shades : [],
      answer.subject.shades,
      query.kind === "place" ? "" : "This row",
    );
    painter.change((map) => map.setCallouts(callouts));
  }, [painter, explanation]);
  const read = (event: MouseEvent): void => {
    const place = [...painter.map.positionAt(...positionOf(event))] as [number, number];
    if (hasRegions) act(setQuery({ kind: "place", place }, store.document.peek()));
  };
  const mapped = explanation.reason[explanation.mapped ?? -1];
  return (
    <figure>
      {mapped?.kind === "tiles" && <figcaption>{mapped.title}</figcaption>}
      <div class={stale || !value ? "stage reader-map fading stale" : "stage reader-map fading"}>
        <canvas ref={canvas} role="img" aria-label={`${name}, coloured by class`} onPointerUp={read} />
      </div>
      {mapped?.kind === "tiles" && (
        <p class="unseen">{mapped.tiles.map(({ label, detail }) => `${label}: ${detail}`).join("; ")}</p>
      )}
      {classes.length > 0 && <ClassLegend classes={classes} />}
      <p class="quiet">
        {caption}
        {hasRegions && `${RINGS[options.method] ?? ""} Click a place to have it read.`}
      </p>
    </figure>
  );
}
