// Keeps the frame on screen in step with the document. A run that fails changes nothing in the document: the rows are
// shown alone, with the reason.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Control, drive, type Progress } from "../engine/jobs.ts";
import { returnTo, suitToDistances } from "../store/actions/run.ts";
import { type Doc, type NamedSource, type Options, same, stepAndPart } from "../store/document.ts";
import { Cancelled } from "../ui/async.ts";
import { reducedMotion } from "../ui/theme.ts";
import { type Bytes, type DataInfo, type Glimpse, makeRoom, type Report, type RunRequest } from "../wasm.ts";
import { Glimpses } from "./glimpses.ts";
import type { Workspace } from "./workspace.ts";

/** How long a run may take before its first steps are shown. A slider should not flash back to step 0. */
const PATIENCE_MS = { playing: 150, result: 600 };
const MANY_ROWS = 100_000;

export type Wanted = Pick<Doc, "source" | "options" | "changes" | "step" | "axes" | "names"> & { colour?: string };

/** A frame, with the request that it answers. */
export interface Shown {
  wanted: Wanted;
  source: NamedSource;
  run: RunRequest;
  info: DataInfo;
  report: Report;
  picture: Bytes;
  layout: Bytes;
  layoutId: string;
}

export function sameClusters(a: Wanted, b?: Wanted): boolean {
  return a.source === b?.source && a.options === b.options && a.changes === b.changes;
}

export function runOf({
  options,
  changes,
  axes,
  step: moment,
}: Pick<Doc, "options" | "changes" | "axes" | "step">): RunRequest {
  const [step, part] = stepAndPart(moment);
  return { options, changes, axes, step, part };
}

function sameRun(a: Wanted, b?: Wanted): boolean {
  return sameClusters(a, b) && a.axes === b?.axes && a.names === b.names && a.colour === b.colour;
}

/** The `options`, with the number of clusters that a centre or a cut has made of them. */
export function inForce(options: Options, k?: number): Options {
  return k === undefined ? options : { ...options, k };
}

export class Run {
  readonly shown = signal<Shown | undefined>(undefined);
  readonly progress = signal<Progress | undefined>(undefined);
  /** About the data that were last asked for, as soon as that is known. */
  readonly coming = signal<DataInfo | undefined>(undefined);
  readonly glimpses = new Glimpses();
  /** The last request that was answered, or has failed. */
  readonly #settled = signal<{ wanted: Wanted; failure?: Error } | undefined>(undefined);
  #asking?: { wanted: Wanted; controller: AbortController; failure?: Error };

  readonly #column = computed(() => {
    const colour = this.workspace.chosen("colour");
    return typeof colour === "object" ? colour.column : undefined;
  });
  readonly #wanted = computed((): Wanted => {
    const { chosen, player } = this.workspace;
    const [source, options, changes, axes] = [chosen("source"), chosen("options"), chosen("changes"), chosen("axes")];
    return {
      source,
      options,
      changes,
      axes,
      names: chosen("names"),
      colour: this.#column.value,
      step: player.step.value,
    };
  });

  /** Whether what is on screen is about other data or settings than the user has asked for. */
  readonly isStale = computed(
    () =>
      this.workspace.opening.progress.value !== undefined || !sameRun(this.#wanted.value, this.#settled.value?.wanted),
  );
  /** Whether it is the very step that was asked for. */
  readonly isCurrent = computed(() => !this.isStale.value && this.#isAnswered(this.#wanted.value));
  /** Whether what is asked for has yet to come. A run that plays is always ahead of its picture, and is not busy. */
  readonly isBusy = computed(
    () => this.isStale.value || !(this.isCurrent.value || this.workspace.player.playing.value),
  );
  readonly failure = computed(() => (this.isStale.value ? undefined : this.#settled.value?.failure));
  readonly source = computed(() => this.shown.value?.source);
  readonly info = computed(() => this.shown.value?.info);

  readonly #k = computed(() => {
    const { source, options } = this.#wanted.value;
    const shown = this.shown.value;
    return shown?.source === source && shown.wanted.options === options ? shown.report.k : undefined;
  });
  /** The options as the settings show them. */
  readonly options = computed(() => inForce(this.workspace.chosen("options"), this.#k.value));

  constructor(readonly workspace: Workspace) {}

  #isAnswered(wanted: Wanted): boolean {
    const settled = this.#settled.value;
    return (
      sameRun(wanted, settled?.wanted) && (settled?.failure !== undefined || same(settled?.wanted.step, wanted.step))
    );
  }

  follow(): () => void {
    const stop = effect(() => {
      this.#wanted.value;
      this.workspace.chosen("view");
      untracked(() => this.#sync());
    });
    return () => {
      stop();
      this.#stopAsking();
    };
  }

  #sync(): void {
    const wanted = this.#wanted.peek();
    const isInView = this.workspace.chosen("view") === "cluster";
    // A step that is on its way is waited for, so that dragging the slider shows frames as fast as they come.
    if (isInView && sameRun(wanted, this.#asking?.wanted)) return;
    this.#stopAsking();
    if (!isInView && wanted.source !== this.source.peek()) this.#settle(undefined, undefined);
    if (isInView && !this.#isAnswered(wanted)) void this.#show(wanted);
  }

  #stopAsking(): void {
    this.#asking?.controller.abort();
    this.#asking = undefined;
    this.progress.value = undefined;
    this.glimpses.clear();
  }

  #startAsking(wanted: Wanted, failure?: Error): Control & { signal: AbortSignal } {
    const controller = new AbortController();
    this.#asking = { wanted, controller, failure };
    const onProgress = (progress: Progress): void => {
      this.progress.value = progress;
    };
    const onGlimpse = (glimpse: Glimpse): void =>
      batch(() => {
        // After a pause, the picture stays.
        if (glimpse.picture && this.glimpses.ofRun.peek() && this.#patienceFor(this.#wanted.peek()) === undefined)
          return;
        this.glimpses.add(glimpse);
        // What is said about other data must not stand beside it.
        if (this.glimpses.current.peek() && this.source.peek() !== wanted.source)
          this.shown.value = this.#settled.value = undefined;
      });
    return { signal: controller.signal, onProgress, onGlimpse, patienceMs: this.#patienceFor(wanted) };
  }

  /** A step that is asked for by its number gets no glimpses, which could give away those after it. */
  #patienceFor({ step }: Wanted): number | undefined {
    if (reducedMotion.peek()) return undefined;
    return this.workspace.player.playing.peek() ? PATIENCE_MS.playing : step === null ? PATIENCE_MS.result : undefined;
  }

  #settle(wanted: Wanted | undefined, shown: Shown | undefined, failure?: Error): void {
    batch(() => {
      this.#stopAsking();
      this.shown.value = shown;
      this.#settled.value = wanted && { wanted, failure };
    });
  }

  /** After a `failure`, shows the rows alone. */
  async #show(wanted: Wanted, failure?: Error): Promise<void> {
    const control = this.#startAsking(wanted, failure);
    const outcome = await this.#fetch(wanted, control, failure !== undefined).catch((error: Error) => error);
    if (control.signal.aborted) return;
    if (outcome instanceof Error && !failure) return this.#show(wanted, outcome);
    // Playing goes on from the last step that was glimpsed, and a pause stays there.
    const [{ player }, seen] = [this.workspace, this.glimpses.current.peek()?.step];
    if (seen && !failure) {
      if (player.playing.peek() && wanted.step !== seen) player.playFrom(seen);
      if (!same(this.#wanted.peek().step, wanted.step)) return this.#show(this.#wanted.peek());
    }
    this.#settle(wanted, outcome instanceof Error ? undefined : outcome, failure);
    this.#sync();
  }

  async #fetch(wanted: Wanted, control: Control, rowsAlone: boolean): Promise<Shown> {
    const [{ engine, act }, { source, options, names, colour }] = [this.workspace, wanted];
    const before = this.source.peek() === source ? this.shown.peek() : undefined;
    const axes =
      rowsAlone && wanted.axes.kind === "auto" && before?.report.axes.kind === "map" ? before.report.axes : wanted.axes;
    const run: RunRequest = { ...runOf(wanted), options: rowsAlone ? undefined : options, axes, names, colour };
    const described = async (): Promise<DataInfo> => {
      this.coming.value = before?.info;
      const info = before?.info ?? (await engine.ask(source, { kind: "info" }, control));
      this.coming.value = info;
      // Other options end this question before its refusal arrives.
      if (info.distances) act(suitToDistances());
      if (!before && info.rows > MANY_ROWS) await drive(makeRoom(info.rows), { signal: control.signal });
      return info;
    };
    const [info, frame] = await Promise.all([
      described(),
      engine.ask(source, { kind: "frame", run, heldLayout: before?.layoutId }, control),
    ]);
    await this.glimpses.shown();
    return { ...frame, layout: frame.layout ?? before?.layout ?? new Uint8Array(), wanted, source, run, info };
  }

  /** Goes back to the run on screen if that is on the same data. Other data stay, unclustered. */
  cancel(): void {
    const [asking, settled] = [this.#asking, this.#settled.peek()];
    if (!asking) return;
    batch(() => {
      this.#stopAsking();
      this.workspace.player.stop();
      if (asking.failure) this.#settle(asking.wanted, undefined, asking.failure);
      else if (settled?.wanted.source !== asking.wanted.source || settled.failure)
        void this.#show(asking.wanted, new Cancelled());
      else this.workspace.act(returnTo(settled.wanted));
    });
  }

  /** Asks once more, as after a cancel or a crash. */
  retry(): void {
    this.#stopAsking();
    this.#settled.value = undefined;
    this.#sync();
  }

  /** Forms the t-SNE map on screen once more, to be watched. */
  async watchMapForm(): Promise<void> {
    this.workspace.player.pause();
    const frame = this.shown.peek();
    if (!frame || this.isStale.peek()) return;
    this.#stopAsking();
    const control = this.#startAsking(frame.wanted);
    await this.workspace.engine.ask(frame.source, { kind: "formMap", run: frame.run }, control).then(
      () => this.glimpses.shown(),
      () => {},
    );
    if (control.signal.aborted) return;
    this.#stopAsking();
    this.#sync();
  }
}
