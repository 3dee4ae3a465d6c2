// What counts as the user's own data, which leave the tab only when they say so.
import {
  type Doc,
  fileOf,
  keyOf,
  LANDING,
  type Lesson,
  type NamedSource,
  type Setup,
  type Shared,
} from "./document.ts";
import { lessonIn, markdownOf } from "./lesson.ts";

export interface OwnData {
  /** Differs as soon as the data do. */
  id: string;
  /** What to call them. */
  name: string;
  file?: string;
}

function inSetup({ source, read }: Setup): OwnData[] {
  const file = fileOf(source);
  return [
    ...(file === undefined ? [] : [{ id: file, name: `“${source.name}”`, file }]),
    ...(read.texts ? [{ id: keyOf(read.texts), name: "my texts" }] : []),
  ];
}

export function inLesson(lesson?: Lesson): OwnData[] {
  return lesson?.steps.flatMap(({ setup }) => (setup ? inSetup(setup) : [])) ?? [];
}

export function ownData(state: Shared): OwnData[] {
  return [...inSetup(state), ...inLesson(lessonIn(state.lesson?.markdown))];
}

function withoutOwnTexts<T extends Setup>(setup: T, allowed: string[]): T {
  return allowed.includes(keyOf(setup.read.texts)) ? setup : { ...setup, read: { ...setup.read, texts: null } };
}

/** Steps show the example in place of texts whose ids are not `allowed`. */
export function withTextsOnly(lesson: Lesson, allowed: string[]): Lesson {
  const steps = lesson.steps.map((step) => ({ ...step, setup: step.setup && withoutOwnTexts(step.setup, allowed) }));
  return { ...lesson, steps };
}

function allowedLesson(chosen: Shared["lesson"], allowed: string[]): Shared["lesson"] {
  const lesson = lessonIn(chosen?.markdown);
  const barred = inLesson(lesson).filter(({ id }) => !allowed.includes(id));
  if (!chosen || !lesson || !barred.length) return chosen;
  return barred.some(({ file }) => file) ? null : { ...chosen, markdown: markdownOf(withTextsOnly(lesson, allowed)) };
}

/** With only the own data whose ids are `allowed`. Bounds, centres and painted rows give away a table's values, so they go with it. */
export function withOnly(state: Shared, allowed: string[]): Shared {
  const [file, lesson] = [fileOf(state.source), allowedLesson(state.lesson, allowed)];
  if (file === undefined || allowed.includes(file)) return { ...withoutOwnTexts(state, allowed), lesson };
  const { view, parts, present, figure, strokes, cells, alphabet, methodChosen, options } = state;
  const kept = { view, parts, present, figure, strokes, cells, alphabet, methodChosen, lesson };
  return { ...LANDING, ...kept, options: { method: options.method } };
}

function sourcesOf(lesson?: Lesson): NamedSource[] {
  return lesson?.steps.flatMap(({ setup }) => setup?.source ?? []) ?? [];
}

/** The data that the steps of the lesson and the draft are about. */
export function sourcesInSteps({ lesson, draft }: Partial<Doc>): NamedSource[] {
  return [lessonIn(lesson?.markdown), draft?.lesson].flatMap(sourcesOf);
}

/** The files that some fields need. This is asked of the whole history at each edit, so Markdown is only searched. */
export function filesIn({ source, lesson, draft }: Partial<Doc>): string[] {
  const named = [...(lesson?.markdown ?? "").matchAll(/"file":\s*"([^"]+)"/g)].map(([, key]) => key);
  return [...[source, ...sourcesOf(draft?.lesson)].map(fileOf), ...named].filter((key) => key !== undefined);
}
