import { signal } from "@preact/signals";
import type { Source } from "../../engine/source.ts";
import { tell } from "../notice.tsx";

export type TableSource = Source & { kind: "table" };

/** The table whose reading the user is looking at, with their changes so far. */
export const reviewed = signal<TableSource | undefined>(undefined);

export function review(source?: TableSource): void {
  reviewed.value = source;
}

export function tellUnreadable(source: TableSource, error: Error): void {
  tell(`“${source.name}”: ${error.message}`, { label: "Choose how to read it", apply: () => review(source) });
}
