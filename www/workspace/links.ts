// A workspace into a link.
import { type Example, MOST_EXAMPLES, type NamedSource, type Shared } from "../store/document.ts";
import { encode } from "../store/link.ts";
import { ownData, withoutOwnData } from "../store/own-data.ts";
import type { Workspace } from "./workspace.ts";

export class MissingFile extends Error {}

export interface Extras {
  /** Whether the user's own table, picture, texts and lesson go in. */
  own: boolean;
  taught?: Example[];
  play?: boolean;
  /** Whether the text of the report goes in. */
  report?: boolean;
}

/** A source as it is shared: a table with all of its reading and roles, so that no later guess can change its columns. */
export async function settled({ engine }: Workspace, source: NamedSource): Promise<NamedSource> {
  if (source.kind !== "table") return source;
  const { reading, columns } = await engine.ask(source, { kind: "preview" });
  return { ...source, reading, roles: columns.map(({ role }) => role) };
}

export async function linkTo(
  workspace: Workspace,
  whole: Shared,
  { own, taught = [], play = false, report = false }: Extras,
): Promise<string> {
  const state = { ...whole, reports: whole.reports.filter(([name]) => report && name === whole.source.name) };
  const files = new Map<string, Blob>();
  for (const { file, name } of own ? ownData(state) : []) {
    if (file === undefined) continue;
    const blob = await workspace.files.get(file);
    if (!blob) throw new MissingFile(`${name} is not open in this tab. Open it again, and it can be included.`);
    files.set(file, blob);
  }
  return encode({
    state: own ? { ...state, source: await settled(workspace, state.source) } : withoutOwnData(state),
    files,
    taught: taught.slice(0, MOST_EXAMPLES),
    play,
    withheld: !own && ownData(state).length > 0,
  });
}
