import compression from "../../lessons/compression.md";
import decidingEarly from "../../lessons/deciding-early.md";
import gas from "../../lessons/gas.md";
import howMany from "../../lessons/how-many.md";
import kmeans from "../../lessons/kmeans.md";
import selfTaught from "../../lessons/self-taught.md";
import trees from "../../lessons/trees.md";
import type { State } from "../state.ts";
import { type Lesson, parseLesson } from "./lesson.ts";

/** Links name these, so a name must stay. */
export const SHIPPED: Record<string, string> = {
  kmeans,
  "how-many": howMany,
  trees,
  gas,
  "self-taught": selfTaught,
  compression,
  "deciding-early": decidingEarly,
};

const parsed = new WeakMap<object, Lesson | undefined>();

/** None if there is no such lesson, or it cannot be read. */
export function lessonOf(chosen: State["lesson"]): Lesson | undefined {
  if (!chosen) return undefined;
  if (!parsed.has(chosen)) {
    try {
      parsed.set(chosen, parseLesson(chosen.markdown ?? SHIPPED[chosen.name ?? ""] ?? ""));
    } catch {
      parsed.set(chosen, undefined);
    }
  }
  return parsed.get(chosen);
}

export function hasTexts(chosen: State["lesson"]): boolean {
  return chosen?.markdown !== undefined && (lessonOf(chosen)?.steps.some(({ scene }) => scene?.read?.texts) ?? false);
}

/** The keys of the opened files that a lesson's steps are about. */
export function filesOf(chosen: State["lesson"]): string[] {
  return (
    lessonOf(chosen)?.steps.flatMap(({ scene }) =>
      scene?.source && "file" in scene.source ? [scene.source.file] : [],
    ) ?? []
  );
}
