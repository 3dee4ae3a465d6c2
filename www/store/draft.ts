// The lesson that is being written stays in the browser until it is deleted.
import * as v from "valibot";
import { Draft } from "./document.ts";

export const DRAFT_KEY = "clusterpad.draft";
const VERSION = 1;
const Stored = v.pipe(v.string(), v.parseJson(), v.object({ version: v.literal(VERSION), draft: Draft }));

/** Throws where storage is refused, or holds a draft that this version cannot read and must not overwrite. */
export function storedDraft(): Draft | null {
  const text = localStorage.getItem(DRAFT_KEY);
  return text === null ? null : v.parse(Stored, text).draft;
}

export function storeDraft(draft: Draft | null): void {
  storedDraft();
  if (draft) localStorage.setItem(DRAFT_KEY, JSON.stringify({ version: VERSION, draft }));
  else localStorage.removeItem(DRAFT_KEY);
}
