// The selected rows, shared by every panel.
import { effect, signal } from "@preact/signals";
import type { Inspection, Selection } from "../../wasm.ts";
import { engine } from "../services.ts";
import { shown } from "./run.ts";

export const selection = signal<Selection | undefined>(undefined);
export const inspection = signal<Inspection | undefined>(undefined);

export function select(chosen?: Selection): void {
  selection.value = chosen;
}

export function selectRows(rows?: Uint32Array): void {
  select(rows?.length ? { kind: "rows", rows: [...rows] } : undefined);
}

export function toggleCluster(label?: number): void {
  const now = selection.peek();
  const again = now?.kind === "cluster" && now.label === label && !now.classes;
  select(label === undefined || again ? undefined : { kind: "cluster", label, classes: undefined });
}

export function inspectSelection(): () => void {
  let source = shown.peek()?.source;
  return effect(() => {
    const frame = shown.value;
    if (frame?.source !== source) select();
    source = frame?.source;
    if (!frame || !selection.value) {
      inspection.value = undefined;
      return;
    }
    const controller = new AbortController();
    const show = (answer: Inspection): void => {
      inspection.value = answer;
    };
    engine
      .ask("inspect", { signal: controller.signal }, frame.source, frame.request, selection.value)
      .then(show, () => {});
    return () => controller.abort();
  });
}
