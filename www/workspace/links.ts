// A workspace into a link.
import { type Example, MOST_EXAMPLES, type NamedSource, type Shared } from "../store/document.ts";
import { markedSteps, studentCopy } from "../store/homework.ts";
import { markdownOf } from "../store/lesson.ts";
import { encode } from "../store/link.ts";
import { ownData, withOnly } from "../store/own-data.ts";
import { lessonOf } from "./library.ts";
import type { Workspace } from "./workspace.ts";

export class MissingFile extends Error {}

export interface Extras {
  /** The ids of the user's own tables, pictures and texts that may go in. */
  own: string[];
  /** Whether the link is for this page's address, where the data that were saved in the page are at hand. */
  isForHere?: boolean;
  taught?: Example[];
  play?: boolean;
  /** Whether the text of the report goes in. */
  report?: boolean;
  /** Whether the keys to marked questions go in. */
  keys?: boolean;
}

/** A source as it is shared: a table with all of its reading and roles, so that no later guess can change its columns. */
export async function settled({ engine }: Workspace, source: NamedSource): Promise<NamedSource> {
  if (source.kind !== "table") return source;
  const { reading, columns } = await engine.ask(source, { kind: "preview" });
  return { ...source, reading, roles: columns.map(({ role }) => role) };
}

function forStudents(chosen: Shared["lesson"]): Shared["lesson"] {
  const lesson = lessonOf(chosen);
  const hasKeys = chosen && lesson && lesson.copy !== "student" && markedSteps(lesson).length;
  return hasKeys ? { markdown: markdownOf(studentCopy(lesson)), step: chosen.step } : chosen;
}

export async function linkTo(workspace: Workspace, whole: Shared, extras: Extras): Promise<string> {
  const { own, isForHere, taught = [], play = false, report, keys } = extras;
  const here = isForHere ? workspace.savedData : [];
  const allowed = [...own, ...here];
  const reports = whole.reports.filter(([name]) => report && name === whole.source.name);
  const state = withOnly({ ...whole, reports, lesson: keys ? whole.lesson : forStudents(whole.lesson) }, allowed);
  const files = new Map<string, Blob>();
  for (const { file, name } of ownData(state)) {
    if (file === undefined || here.includes(file)) continue;
    const blob = await workspace.files.get(file);
    if (!blob) throw new MissingFile(`${name} is not open in this tab. Open it again, and it can be included.`);
    files.set(file, blob);
  }
  return encode({
    state: { ...state, source: await settled(workspace, state.source) },
    files,
    taught: taught.slice(0, MOST_EXAMPLES),
    play,
    withheld: ownData(whole).some(({ id }) => !allowed.includes(id)),
  });
}
