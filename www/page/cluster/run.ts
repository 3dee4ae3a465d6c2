// Keeps the frame on screen in step with what the user has chosen.
import { batch, computed, effect, signal } from "@preact/signals";
import { Refusal } from "../../engine/bridge.ts";
import type { Frame } from "../../engine/engine.ts";
import type { Control, Progress } from "../../engine/jobs.ts";
import type { Source } from "../../engine/source.ts";
import type { DataInfo, Request } from "../../wasm.ts";
import { tellUnreadable } from "../data/reviewed.ts";
import { dismiss, tellRefusal } from "../notice.tsx";
import { engine } from "../services.ts";
import { LANDING, type State, state, update } from "../state.ts";
import { forDistances, isChosen, pickedByPage } from "./options.ts";
import { clearPreviews, previewsShown, queuePreviews } from "./previews.ts";

type Wanted = Pick<State, "source" | "options" | "changes" | "step" | "axes">;

export interface Shown extends Required<Frame> {
  wanted: Wanted;
  source: Source;
  request: Request;
  info: DataInfo;
}

/** The last frame that succeeded. It stays on screen whatever happens to the next. */
export const shown = signal<Shown | undefined>(undefined);
export const progress = signal<Progress | undefined>(undefined);
export const playing = signal(false);

let asking: { wanted: Wanted; controller: AbortController } | undefined;

function wantedIn({ source, options, changes, step, axes }: State): Wanted {
  return { source, options, changes, step, axes };
}

function sameRun(a: Wanted, b: Wanted): boolean {
  return a.source === b.source && a.options === b.options && a.changes === b.changes && a.axes === b.axes;
}

function sameFrame(a: Wanted, b?: Wanted): boolean {
  return b !== undefined && sameRun(a, b) && a.step === b.step;
}

/** Goes back to the choices behind the frame on screen. */
function fallBack(): void {
  batch(() => {
    playing.value = false;
    update(shown.peek()?.wanted ?? wantedIn(LANDING));
  });
}

function stopAsking(): void {
  asking?.controller.abort();
  asking = undefined;
  progress.value = undefined;
  clearPreviews();
}

export function cancel(): void {
  stopAsking();
  fallBack();
}

function watching(signal: AbortSignal): Control {
  const onProgress = (latest: Progress): void => {
    progress.value = latest;
    queuePreviews(latest.previews);
  };
  return { signal, onProgress };
}

async function fetchFrame(wanted: Wanted, signal: AbortSignal): Promise<Shown> {
  const { source, options, changes, step, axes } = wanted;
  const before = shown.peek();
  const control = watching(signal);

  const request: Request = { options, changes, step: step ?? undefined, axes };
  const opened = async (): Promise<DataInfo> => {
    const info = await engine.ask("info", control, source);
    // The change of options ends this question before its refusal arrives.
    const suited = info.distances ? forDistances(options) : options;
    if (suited !== options) {
      if (!isChosen(options.method)) pickedByPage(suited.method);
      update({ options: suited, changes: [] });
    }
    return info;
  };
  const [info, frame] = await Promise.all([
    before?.source === source ? before.info : opened(),
    engine.ask("frame", control, source, request, before?.layoutId),
  ]);
  await previewsShown();
  return { ...frame, layout: frame.layout ?? before?.layout ?? new Uint8Array(), wanted, source, request, info };
}

export async function sync(): Promise<void> {
  const wanted = wantedIn(state.peek());
  // A step that is on its way is waited for, so that dragging the slider shows frames as fast as they come.
  if (asking && sameRun(asking.wanted, wanted)) return;
  if (asking) stopAsking();
  const before = shown.peek();
  if (sameFrame(wanted, before?.wanted)) return;
  if (before && !sameRun(wanted, before.wanted)) dismiss();
  const controller = new AbortController();
  asking = { wanted, controller };
  const outcome = await fetchFrame(wanted, controller.signal).catch((error: Error) => error);
  if (controller.signal.aborted) return;
  stopAsking();
  if (outcome instanceof Error) {
    if (before || wanted.options !== LANDING.options) fallBack();
    const { source } = wanted;
    const isUnreadable =
      source.kind === "table" && source !== before?.source && !(outcome instanceof Refusal && outcome.rowLimit);
    if (isUnreadable) tellUnreadable(source, outcome);
    else tellRefusal(outcome, (most) => update({ ...wanted, source: { ...source, most }, step: null }));
  } else {
    shown.value = outcome;
    void sync();
  }
}

export function followState(): () => void {
  const stop = effect(() => {
    state.value;
    queueMicrotask(sync);
  });
  return () => {
    stop();
    stopAsking();
    playing.value = false;
  };
}

/** Whether the frame on screen is the one chosen. */
export const isCurrent = computed(() => sameFrame(wantedIn(state.value), shown.value?.wanted));

/** Forms the t-SNE map on screen once more, to be watched. */
export async function watchMapForm(): Promise<void> {
  const frame = shown.peek();
  if (!frame || asking) return;
  const controller = new AbortController();
  asking = { wanted: frame.wanted, controller };
  playing.value = false;
  await engine
    .ask("formMap", watching(controller.signal), frame.source, frame.request.options)
    .then(previewsShown, () => {});
  if (controller.signal.aborted) return;
  stopAsking();
  void sync();
}
