import { useComputed } from "@preact/signals";
import { asSetup } from "../../store/actions/draft.ts";
import { keyOf, type NamedSource, type Setup } from "../../store/document.ts";
import { useAsync } from "../../ui/async.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { settled } from "../../workspace/links.ts";

/** Without what opening a step changes by itself, and the source. */
function essence({ source: _, folds: __, names: ___, ...setup }: Setup): string {
  return keyOf(setup);
}

/** Whether the page differs from the set-up of the step that is being edited. */
export function useIsChanged(): boolean {
  const workspace = useWorkspace();
  const { chosen, store, taking } = workspace;
  const [draft, source] = [chosen("lesson") ? null : chosen("draft"), chosen("source")];
  const step = draft?.open ? draft.lesson.steps[draft.step] : undefined;
  const shown = useComputed(() => (chosen("draft")?.open ? essence(asSetup(store.document.value)) : "")).value;
  const { value: whole, stale } = useAsync(() => step && settled(workspace, source), [source, !step]);
  const kept = step?.setup;
  if (!step || (kept && !taking.atHand(kept))) return false;
  const isKept = (own?: NamedSource): boolean => keyOf(own) === keyOf(kept?.source);
  return !kept || shown !== essence(kept) || !(isKept(source) || stale || isKept(whole));
}
