import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** Where the drawing lands in the map, and the row that it makes. */
export function useLanding(): [position: number[], row: number[]] | undefined {
  const { reading, run } = useWorkspace();
  const counts = reading.value.counts.at(-1);
  // Any step with this layout will do.
  const layoutId = useComputed(() => run.shown.value?.layoutId).value;
  const frame = useMemo(() => run.shown.peek(), [layoutId, counts]);
  return useAnswer(frame?.source, frame && counts ? { kind: "landing", run: frame.run, counts } : undefined).value;
}
