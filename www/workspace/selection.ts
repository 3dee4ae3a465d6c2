// The selected rows, shared by every panel.
import { computed, effect, signal } from "@preact/signals";
import type { Inspection, Selection } from "../wasm.ts";
import { sameClusters, type Wanted } from "./run.ts";
import type { Workspace } from "./workspace.ts";

export class Selecting {
  readonly #picked = signal<{ selection: Selection; within: Wanted } | undefined>(undefined);
  readonly #inspected = signal<{ selection: Selection; inspection: Inspection } | undefined>(undefined);

  /** Rows stay selected as long as the data are the same, and a cluster as long as the clusters are. */
  readonly selection = computed(() => {
    const [picked, wanted] = [this.#picked.value, this.workspace.run.shown.value?.wanted];
    if (!picked) return undefined;
    const holds =
      picked.selection.kind === "rows" ? picked.within.source === wanted?.source : sameClusters(picked.within, wanted);
    return holds ? picked.selection : undefined;
  });

  /** None while the selection holds no row, as a cluster does before it forms. */
  readonly inspection = computed(() => {
    const { selection, inspection } = this.#inspected.value ?? {};
    return selection === this.selection.value && inspection?.clusters.length ? inspection : undefined;
  });

  constructor(readonly workspace: Workspace) {}

  select(selection?: Selection): void {
    const within = this.workspace.run.shown.peek()?.wanted;
    this.#picked.value = selection && within && { selection, within };
  }

  selectRows(rows?: Uint32Array | number[]): void {
    this.select(rows?.length ? { kind: "rows", rows: [...rows] } : undefined);
  }

  toggleCluster(label?: number): void {
    const now = this.selection.peek();
    const again = now?.kind === "cluster" && now.label === label && !now.classes;
    this.select(label === undefined || again ? undefined : { kind: "cluster", label, classes: undefined });
  }

  follow(): () => void {
    return effect(() => {
      const [frame, selection] = [this.workspace.run.shown.value, this.selection.value];
      if (!frame || !selection) return;
      const controller = new AbortController();
      const show = (inspection: Inspection): void => {
        this.#inspected.value = { selection, inspection };
      };
      const request = { kind: "inspect", run: frame.run, selection } as const;
      this.workspace.engine.ask(frame.source, request, { signal: controller.signal }).then(show, () => {});
      return () => controller.abort();
    });
  }
}
