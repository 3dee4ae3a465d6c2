// The Net tab: a network by itself, kept in step with the frame on screen.
import { computed, effect, signal } from "@preact/signals";
import type { NetView } from "../wasm.ts";
import { sameClusters, type Wanted } from "./run.ts";
import type { Workspace } from "./workspace.ts";

export class Net {
  readonly isShown = computed(() => this.workspace.tabs.current.value === "net");
  /** The canvas's width over its height. */
  readonly aspect = signal<number | undefined>(undefined);
  readonly view = signal<NetView | undefined>(undefined);
  readonly #picked = signal<{ nodes: number[]; within?: Wanted }>({ nodes: [] });
  /** An answer that is on its way is waited for, so that a playing run shows as many as can be made. */
  readonly #isWaiting = signal(false);
  #asked?: unknown[];

  constructor(readonly workspace: Workspace) {}

  #nodes(): number[] {
    const { nodes, within } = this.#picked.value;
    return within && sameClusters(within, this.workspace.run.shown.value?.wanted) ? nodes : [];
  }

  /** A node starts a path, or ends the one that is started. Two are a path by themselves, and none clear it. */
  pick(nodes: number[]): void {
    const started = this.#nodes();
    const goesOn = nodes.length === 1 && started.length === 1 && nodes[0] !== started[0];
    this.#picked.value = {
      nodes: goesOn ? [...started, ...nodes] : nodes,
      within: this.workspace.run.shown.peek()?.wanted,
    };
  }

  follow(): () => void {
    const { run, engine, chosen } = this.workspace;
    return effect(() => {
      if (!this.isShown.value || chosen("view") !== "cluster") {
        [this.view.value, this.#asked] = [undefined, undefined];
        return;
      }
      const [frame, aspect] = [run.shown.value, this.aspect.value];
      const about = [frame, aspect, this.#picked.value];
      if (!frame || !aspect || this.#isWaiting.value || about.every((part, index) => part === this.#asked?.[index]))
        return;
      [this.#asked, this.#isWaiting.value] = [about, true];
      const show = (view?: NetView): void => {
        [this.view.value, this.#isWaiting.value] = [view, false];
      };
      engine
        .ask(frame.source, { kind: "net", run: frame.run, net: { aspect, picked: this.#nodes() } })
        .then(show, () => show());
    });
  }
}
