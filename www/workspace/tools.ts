// Which tool a press in the map uses, and what its gestures do to the document.
import { computed, signal } from "@preact/signals";
import { intervene } from "../store/actions/run.ts";
import { entryOf } from "../store/options.ts";
import type { Action, Gesture } from "../wasm.ts";
import type { Workspace } from "./workspace.ts";

export type Tool = "look" | "lasso" | "paint" | "centres" | "spheres" | "rows";

export class Tools {
  /** As text, which stays the same from step to step. */
  readonly #offered = computed((): string => {
    const { report, info, run } = this.workspace.run.shown.value ?? {};
    const handle = entryOf(String(run?.options?.method))?.handle ?? "none";
    const flat = report?.axes.kind !== "solid";
    const paints = report?.axes.kind === "columns" && !info?.picture && !info?.distances;
    return [
      "look",
      "lasso",
      paints && "paint",
      flat && handle !== "none" && (handle !== "rows" || report?.movable) && handle,
    ]
      .filter(Boolean)
      .join();
  });
  readonly offered = computed(() => this.#offered.value.split(",") as Tool[]);

  readonly #natural = computed((): Tool => {
    const { info, wanted } = this.workspace.run.shown.value ?? {};
    return info?.rows === 0 ? "paint" : wanted?.options.place === "hand" ? "spheres" : "look";
  });

  /** The user's choice of tool, and what would have been natural when they made it. */
  readonly #picked = signal<[tool: Tool, insteadOf: Tool] | undefined>(undefined);

  readonly current = computed((): Tool => {
    const [natural, picked] = [this.#natural.value, this.#picked.value];
    const wanted = picked?.[1] === natural ? picked[0] : natural;
    return this.offered.value.includes(wanted) && (this.workspace.isFree("tools") || wanted === natural)
      ? wanted
      : "look";
  });

  /** Whether the run stood paused when the gesture began. One that was playing, or had ended, plays on after it. */
  #wasPaused = false;

  constructor(readonly workspace: Workspace) {}

  pick(tool: Tool): void {
    this.#picked.value = [tool, this.#natural.peek()];
  }

  /** Holds the run still for a gesture. */
  begin(): void {
    const { player, chosen } = this.workspace;
    this.#wasPaused = chosen("step") !== null;
    player.pause();
  }

  /** Does `action` at the step on screen. */
  intervene(action: Action): void {
    const { run, act, chosen } = this.workspace;
    const frame = run.shown.peek();
    if (frame?.source === chosen("source"))
      act(intervene({ step: frame.report.step, action }, undefined, this.#wasPaused));
  }

  async perform(gesture: Gesture): Promise<void> {
    const { run, engine, act, chosen, ui } = this.workspace;
    const frame = run.shown.peek();
    if (!frame) return;
    try {
      const action = await engine.ask(frame.source, { kind: "gesture", run: frame.run, gesture });
      if (chosen("source") === frame.source)
        act(intervene({ step: frame.report.step, action }, undefined, this.#wasPaused));
    } catch (error) {
      ui.warn((error as Error).message);
      // Puts back what the drag has moved in the picture.
      run.retry();
    }
  }
}
