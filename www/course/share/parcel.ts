// What is to be shared, as a link and as a file.
import { Refusal } from "../../engine/bridge.ts";
import { keyOf, type Shared } from "../../store/document.ts";
import { withOnly } from "../../store/own-data.ts";
import { type Asked, useAsync } from "../../ui/async.ts";
import { pageFile, poster } from "../../ui/page-file.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { type Extras, linkTo, MissingFile } from "../../workspace/links.ts";
import { runOf } from "../../workspace/run.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const LARGEST_POSTER = 300_000;
const MOST_ROWS_IN_POSTER = 3000;

export interface Parcel {
  title: string;
  state: Shared;
  extras: Extras;
}

export function useLink({ state, extras }: Parcel, more?: Partial<Extras>): Asked<string> {
  const workspace = useWorkspace();
  return useAsync(() => linkTo(workspace, state, { ...extras, ...more }), [keyOf([state, extras, more])]);
}

export function reasonFor(error: Error): string {
  return error instanceof Refusal || error instanceof MissingFile
    ? error.message
    : "These data are too large to share.";
}

/** The map of what is shared, and never of data that are left out. None if it would be large. */
async function mapOf({ engine }: Workspace, { state, extras }: Parcel): Promise<string | undefined> {
  const { source, ...shared } = withOnly(state, extras.own);
  if (source.kind === "alphabet" || (await engine.ask(source, { kind: "info" })).rows > MOST_ROWS_IN_POSTER)
    return undefined;
  const svg = await engine.ask(source, {
    kind: "svg",
    run: runOf(shared),
    figure: "map",
    byClass: false,
  });
  return svg.length <= LARGEST_POSTER ? svg : undefined;
}

export async function fileOfParcel(workspace: Workspace, parcel: Parcel): Promise<string> {
  const [link, map] = await Promise.all([
    linkTo(workspace, parcel.state, parcel.extras),
    mapOf(workspace, parcel).catch(() => undefined),
  ]);
  return pageFile(parcel.title, link, poster(map));
}
