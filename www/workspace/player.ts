// Play, pause and seek, for any method. While a run plays, the document stands at its end.
import { batch, computed, effect, signal } from "@preact/signals";
import { seek } from "../store/actions/view.ts";
import { reducedMotion } from "../ui/theme.ts";
import type { Workspace } from "./workspace.ts";

export class Player {
  readonly speed = signal(1);
  /** The step that is being played. */
  readonly #playhead = signal<number | undefined>(undefined);
  readonly playing = computed(() => this.#playhead.value !== undefined);
  /** null is the last. */
  readonly step = computed(() => this.#playhead.value ?? this.workspace.chosen("step"));

  constructor(readonly workspace: Workspace) {}

  /** How long a step stays on screen: a long run plays in about ten seconds, a short one slowly enough to read. */
  dwell(): number {
    const end = this.workspace.run.shown.peek()?.report.end || 1;
    return Math.min(700, Math.max(30, 10_000 / end)) / this.speed.peek();
  }

  #set(step: number | null, playhead?: number): void {
    batch(() => {
      this.workspace.store.apply(seek(step));
      this.#playhead.value = playhead;
    });
  }

  seek(step: number | null): void {
    this.#set(step);
  }

  /** Stays at the step that is being played. */
  pause(): void {
    const [step, end] = [this.step.peek(), this.workspace.run.shown.peek()?.report.end];
    // A run that has not arrived has shown no step to stay at.
    if (this.playing.peek()) this.#set(step === end || this.workspace.run.isStale.peek() ? null : step);
  }

  /** Leaves the run where the document has it. */
  stop(): void {
    this.#playhead.value = undefined;
  }

  /** Goes straight to the end where motion is unwelcome, or the run is not in view. */
  playFrom(step: number): void {
    const isWatched = !reducedMotion.peek() && this.workspace.store.document.peek().view === "cluster";
    this.#set(null, isWatched ? step : undefined);
  }

  toggle(): void {
    const { step = 0, end = 0 } = this.workspace.run.shown.peek()?.report ?? {};
    if (this.playing.peek()) this.pause();
    else this.#set(null, step < end ? step + 1 : 0);
  }

  follow(): () => void {
    const { run, onScreen } = this.workspace;
    return effect(() => {
      const { step = 0, end = 0 } = run.shown.value?.report ?? {};
      if (!this.playing.value || !onScreen.value || !run.isCurrent.value) return;
      const timer = setTimeout(() => this.#set(null, step < end ? step + 1 : undefined), step < end ? this.dwell() : 0);
      return () => clearTimeout(timer);
    });
  }
}
