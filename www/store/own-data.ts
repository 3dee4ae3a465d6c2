// What counts as the user's own data, which leave the tab only when they say so.
import { type Doc, fileOf, keyOf, LANDING, type NamedSource, type Setup, type Shared } from "./document.ts";
import { lessonIn } from "./lesson.ts";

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

function inLesson(lesson: Shared["lesson"]): OwnData[] {
  return lessonIn(lesson?.markdown)?.steps.flatMap(({ setup }) => (setup ? inSetup(setup) : [])) ?? [];
}

export function ownData(state: Shared): OwnData[] {
  return [...inSetup(state), ...inLesson(state.lesson)];
}

/** Whether all of the own data are among those with these `ids`. */
export function isAllAmong(state: Shared, ids: string[]): boolean {
  return ownData(state).every(({ id }) => ids.includes(id));
}

/** Bounds, moved centres and painted rows all give away a table's values, so they go with it. */
export function withoutOwnData(state: Shared): Shared {
  const lesson = inLesson(state.lesson).length ? null : state.lesson;
  if (fileOf(state.source) === undefined) return { ...state, read: { ...state.read, texts: null }, lesson };
  const { view, parts, present, strokes, cells, alphabet, methodChosen, options } = state;
  return {
    ...LANDING,
    view,
    parts,
    present,
    strokes,
    cells,
    alphabet,
    methodChosen,
    lesson,
    options: { method: options.method },
  };
}

/** The data that the steps of the lesson and the draft are about. */
export function sourcesInSteps({ lesson, draft }: Partial<Doc>): NamedSource[] {
  const steps = [lesson, draft].flatMap((text) => lessonIn(text?.markdown)?.steps ?? []);
  return steps.flatMap(({ setup }) => (setup ? [setup.source] : []));
}

/** The files that some fields need. Markdown is searched, not parsed, since a draft may be broken for the moment. */
export function filesIn({ source, lesson, draft }: Partial<Doc>): string[] {
  const named = [...`${lesson?.markdown}${draft?.markdown}`.matchAll(/"file":\s*"([^"]+)"/g)].map(([, key]) => key);
  return [fileOf(source), ...named].filter((key) => key !== undefined);
}
