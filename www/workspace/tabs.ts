// The stage's tabs. Each is offered only where it applies.
import { computed } from "@preact/signals";
import { showTab } from "../store/actions/view.ts";
import { showsResult, type Tab } from "../store/document.ts";
import type { Workspace } from "./workspace.ts";

export class Tabs {
  /** Joined, so that it changes only when the tabs do. */
  readonly #offered = computed(() => {
    const [{ report, info } = {}, { clusters, quality }] = [
      this.workspace.run.shown.value,
      this.workspace.chosen("parts"),
    ];
    const isShown = !this.workspace.taking.isWaiting.value && !this.workspace.chosen("figure");
    const isTable = isShown && info?.tabular && clusters !== "hidden";
    const applies: Record<Tab, unknown> = {
      map: true,
      tree: report?.tree || report?.condensed,
      net: report?.network,
      rows: isTable,
      columns: isTable && !info.distances,
      howMany: isShown && info && !info.picture && quality !== "hidden",
      report: isTable && quality !== "hidden",
    };
    return Object.keys(applies)
      .filter((tab) => applies[tab as Tab])
      .join();
  });
  readonly offered = computed(() => this.#offered.value.split(",") as Tab[]);
  readonly current = computed(() => this.offered.value.find((tab) => tab === this.workspace.chosen("tab")) ?? "map");

  constructor(readonly workspace: Workspace) {}

  show(tab: Tab): void {
    if (showsResult(tab)) this.workspace.player.stop();
    this.workspace.act(showTab(tab));
  }
}
