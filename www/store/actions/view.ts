// Looking around. None of these is a step to undo.
import { type Doc, showsResult } from "../document.ts";
import type { Edit } from "../store.ts";

export function showView(view: Doc["view"]): Edit {
  return { apply: () => ({ view }) };
}

export function seek(step: Doc["step"]): Edit {
  return { apply: () => ({ step }) };
}

export function showTab(tab: Doc["tab"]): Edit {
  return { apply: () => (showsResult(tab) ? { tab, step: null } : { tab }) };
}

export function showScree(scree: boolean): Edit {
  return { apply: () => ({ scree }) };
}

export function setFold(id: string, open: boolean): Edit {
  return { apply: ({ folds }) => ({ folds: { ...folds, [id]: open } }) };
}

export function setPresenting(present: boolean): Edit {
  return { apply: () => ({ present }) };
}

export function setNib(nib: Doc["nib"]): Edit {
  return { apply: () => ({ nib }) };
}

export function showComparison(tab: Doc["compare"]["tab"]): Edit {
  return { apply: ({ compare }) => ({ compare: { ...compare, tab } }) };
}

export function showReader(open: string): Edit {
  return { apply: ({ read }) => ({ read: { ...read, open } }) };
}
