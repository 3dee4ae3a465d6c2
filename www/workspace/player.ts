// Play, pause and seek, for any method. While a run plays, the document stands at its end.
import { batch, computed, effect, signal } from "@preact/signals";
import { seek } from "../store/actions/view.ts";
import { type Moment, showsResult } from "../store/document.ts";
import { reducedMotion } from "../ui/theme.ts";
import type { Ways } from "../wasm.ts";
import type { Workspace } from "./workspace.ts";

/** The first part of the first step, or that step if it has no parts. */
export const START: Moment = [0, 0];
/** With more rows than this, playing row by row would take minutes. */
const MOST_PLAYED_SINGLY = 12;
const GLIDE_MS = 250;

function momentOf([step, part]: [number, number | undefined]): Moment {
  return part === undefined ? step : [step, part];
}

export class Player {
  readonly speed = signal(1);
  /** The step that is being played. */
  readonly #playhead = signal<Moment | undefined>(undefined);
  /** Presses that came before the frame that they go on from. */
  readonly #presses = signal<(keyof Ways)[]>([]);
  readonly playing = computed(() => this.#playhead.value !== undefined);
  readonly step = computed(() =>
    showsResult(this.workspace.chosen("tab")) ? null : (this.#playhead.value ?? this.workspace.chosen("step")),
  );

  constructor(readonly workspace: Workspace) {}

  /** How long a step stays on screen: a long run plays in about ten seconds, a short one slowly enough to read. */
  dwell(): number {
    const { end, part } = this.workspace.run.shown.peek()?.report ?? {};
    return (part === undefined ? Math.min(700, Math.max(30, 10_000 / (end || 1))) : 500) / this.speed.peek();
  }

  /** How long prototypes take to glide to their new places. */
  glide(): number {
    return this.playing.peek() ? Math.min(GLIDE_MS, this.dwell()) : GLIDE_MS;
  }

  #set(step: Moment, playhead?: Moment, presses: (keyof Ways)[] = []): void {
    batch(() => {
      this.workspace.store.apply(seek(step));
      this.#playhead.value = playhead;
      this.#presses.value = presses;
    });
  }

  seek(step: Moment): void {
    this.#set(step);
  }

  /** Goes one of the ways from the step on screen, as soon as that is there. */
  go(way: keyof Ways): void {
    this.pause();
    this.#presses.value = [...this.#presses.peek(), way];
  }

  /** Stays at the step that is being played. */
  pause(): void {
    const { shown, isStale, glimpses } = this.workspace.run;
    const step = this.step.peek();
    if (!this.playing.peek()) return;
    // A run that has not arrived has no step to stay at, unless it has been glimpsed.
    if (isStale.peek()) this.#set(glimpses.current.peek()?.step ?? null);
    else this.#set(step === shown.peek()?.report.end ? null : step);
  }

  /** Leaves the run where the document has it. */
  stop(): void {
    this.#playhead.value = undefined;
    this.#presses.value = [];
  }

  /** Goes straight to the end where motion is unwelcome, or the run is not in view. */
  playFrom(step: Moment): void {
    const { view, tab } = this.workspace.store.document.peek();
    const isWatched = !reducedMotion.peek() && view === "cluster" && !showsResult(tab);
    this.#set(null, isWatched ? step || START : undefined);
  }

  #next(): Moment | undefined {
    const { report, info } = this.workspace.run.shown.peek() ?? {};
    const next = report?.ways.forward?.[0];
    return next && (next[0] === 0 || (info?.rows ?? 0) <= MOST_PLAYED_SINGLY ? momentOf(next) : next[0]);
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.#set(null, this.#next() ?? START);
  }

  follow(): () => void {
    const { run, onScreen } = this.workspace;
    const stopPlaying = effect(() => {
      if (!run.shown.value || !this.playing.value || !onScreen.value || !run.isCurrent.value) return;
      const next = this.#next();
      const timer = setTimeout(() => this.#set(null, next), next === undefined ? 0 : this.dwell());
      return () => clearTimeout(timer);
    });
    const stopStepping = effect(() => {
      const [way, ...later] = this.#presses.value;
      if (!way || !run.isCurrent.value) return;
      const { ways } = run.shown.value?.report ?? {};
      const to = way === "back" ? ways?.back : ways?.[way]?.[0];
      this.#set(to ? momentOf(to) : this.step.peek(), undefined, later);
    });
    return () => {
      stopPlaying();
      stopStepping();
    };
  }
}
