import { useMemo } from "preact/hooks";
import type { Answer, Marks, Query } from "../../wasm.ts";
import { type Asked, useAnswer } from "../parts/answer.ts";
import { engine } from "../services.ts";
import { chosen, type Options } from "../state.ts";
import { optionsKey } from "./choices.ts";

export interface Pupil {
  options: Options;
  marks: Asked<Marks>;
  /** Whether it is trained, so that questions about it are quick. */
  ready: boolean;
  answer?: Answer;
}

/** One reader: trains it, and keeps its answer to `query` up to date. */
export function usePupil(method: string, query: Query): Pupil {
  const [source, key] = [chosen("source"), optionsKey(method)];
  const options: Options = useMemo(() => JSON.parse(key), [key]);
  const marks = useAnswer((control) => engine.ask("marks", control, source, options), [source, options]);
  const ready = !marks.stale && !marks.error;
  const answer = useAnswer(
    (control) => (ready ? engine.ask("answer", control, source, options, query) : undefined),
    [ready, marks.value, query],
  ).value;
  return { options, marks, ready, answer };
}
