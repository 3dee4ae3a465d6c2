// What one page keeps in its tab's sessionStorage, which outlasts a reload and ends with the tab.
import * as v from "valibot";
import { Doc, type Example, Examples, Teaching, VERSION } from "./document.ts";
import { migrated } from "./migrations.ts";
import type { History, Patch } from "./store.ts";

/** The whole tab has about five million, which its embeds share. */
const MOST_HISTORY_CHARACTERS = 500_000;

export interface Visit extends History {
  document: Doc;
  /** Tells one saved page from the next under the same address. */
  page: string;
  /** How often everything has been deleted. */
  epoch: number;
  /** The key to its files in the vault, and their sizes. */
  secret: string;
  files: Record<string, number>;
  /** Compare's results so far. */
  trials: unknown;
  /** The alphabet that came with a link, as it is now. */
  alphabet?: Example[];
}

const Patches = v.array(
  v.object({ name: v.string(), fields: v.record(v.string(), v.unknown()), teaching: v.optional(Teaching) }),
);
const Stored = v.object({
  version: v.pipe(v.number(), v.maxValue(VERSION)),
  document: Doc,
  past: Patches,
  future: Patches,
  page: v.string(),
  epoch: v.number(),
  secret: v.string(),
  files: v.record(v.string(), v.number()),
  trials: v.unknown(),
  alphabet: v.optional(Examples),
});

function keyFor(id: string): string {
  return `clusterpad.visit.${id}`;
}

/** The last patches that fit in so many `characters`. */
function newest(patches: Patch[], characters: number): Patch[] {
  let room = characters;
  const tooOld = patches.findLastIndex((patch) => {
    room -= JSON.stringify(patch).length;
    return room < 0;
  });
  return patches.slice(tooOld + 1);
}

/** Throws where storage is refused or full. The document goes before its history. */
export function storeVisit(id: string, visit: Visit): void {
  const store = (room: number, trials?: unknown): void => {
    const [past, future] = [newest(visit.past, room), newest(visit.future, room)];
    sessionStorage.setItem(
      keyFor(id),
      JSON.stringify({ ...visit, version: VERSION, past, future, trials: trials ?? [] }),
    );
  };
  try {
    store(MOST_HISTORY_CHARACTERS, visit.trials);
  } catch {
    store(0);
  }
}

/** None if there is no such visit, or it cannot be read. Throws where storage is refused. */
export function storedVisit(id: string): Visit | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Stored), sessionStorage.getItem(keyFor(id)));
  if (!parsed.success) return undefined;
  const { version, document, past, future, ...others } = parsed.output;
  const checked = ({ fields, ...rest }: (typeof past)[number]): Patch => {
    const whole = Object.entries(migrated(v.parse(Doc, fields), version));
    return { ...rest, fields: Object.fromEntries(whole.filter(([key]) => key in fields)) };
  };
  return { ...others, document: migrated(document, version), past: past.map(checked), future: future.map(checked) };
}

/** The visit that the tab's own page, not an embed, last had. */
export const lastVisit = {
  get: (): string | undefined => sessionStorage.getItem(keyFor("last")) ?? undefined,
  set: (id: string): void => sessionStorage.setItem(keyFor("last"), id),
};

export function deleteVisits(): void {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(keyFor(""))) sessionStorage.removeItem(key);
}
