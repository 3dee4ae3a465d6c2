import { useComputed } from "@preact/signals";
import { reading } from "../pad/drawing.ts";
import { useAnswer } from "../parts/answer.ts";
import { engine } from "../services.ts";
import { shown } from "./run.ts";

/** Where the drawing lands in the map, and the row that it makes. */
export function useLanding(): [place: number[], row: number[]] | undefined {
  const { counts } = reading.value;
  const layoutId = useComputed(() => shown.value?.layoutId).value;
  return useAnswer(
    (control) => {
      const frame = shown.peek();
      return frame && counts.length
        ? engine.ask("placeDrawing", control, frame.source, frame.request, counts)
        : undefined;
    },
    [counts, layoutId],
  ).value;
}
