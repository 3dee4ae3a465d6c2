import compression from "../lessons/compression.md";
import decidingEarly from "../lessons/deciding-early.md";
import gas from "../lessons/gas.md";
import homework from "../lessons/homework.md";
import howMany from "../lessons/how-many.md";
import kmeans from "../lessons/kmeans.md";
import report from "../lessons/report.md";
import selfTaught from "../lessons/self-taught.md";
import trees from "../lessons/trees.md";
import type { Doc, Lesson } from "../store/document.ts";
import { lessonIn } from "../store/lesson.ts";

/** Links name these, so a name must stay. */
export const SHIPPED: Record<string, string> = {
  kmeans,
  "how-many": howMany,
  trees,
  report,
  gas,
  "self-taught": selfTaught,
  compression,
  "deciding-early": decidingEarly,
  homework,
};

type Chosen = Partial<NonNullable<Doc["lesson"]>> | null;

export function textOf(chosen: Chosen): string | undefined {
  return chosen?.markdown ?? SHIPPED[chosen?.name ?? ""];
}

/** None if there is no such lesson, or it cannot be read. */
export function lessonOf(chosen: Chosen): Lesson | undefined {
  return lessonIn(textOf(chosen));
}
