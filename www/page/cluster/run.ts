// Keeps the frame on screen in step with what the user has chosen.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Frame, Source } from "../../engine/engine.ts";
import type { Progress } from "../../engine/jobs.ts";
import type { DataInfo, Request } from "../../wasm.ts";
import { dismiss, tell } from "../notice.tsx";
import { engine } from "../services.ts";
import { LANDING, type State, state, update } from "../state.ts";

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

export function cancel(): void {
  asking?.controller.abort();
  asking = undefined;
  progress.value = undefined;
  fallBack();
}

async function fetchFrame(wanted: Wanted, signal: AbortSignal): Promise<Shown> {
  const { source, options, changes, step, axes } = wanted;
  const before = shown.peek();
  const onProgress = (latest: Progress): void => {
    progress.value = latest;
  };
  const control = { signal, onProgress };
  const info = before?.source === source ? before.info : await engine.ask("info", control, source);
  const request: Request = { options, changes, step: step ?? undefined, axes };
  const frame = await engine.ask("frame", control, source, request, before?.layoutId);
  return { ...frame, layout: frame.layout ?? before?.layout ?? new Uint8Array(), wanted, source, request, info };
}

async function sync(): Promise<void> {
  const wanted = wantedIn(state.peek());
  // A step that is on its way is waited for, so that dragging the slider shows frames as fast as they come.
  if (asking && sameRun(asking.wanted, wanted)) return;
  asking?.controller.abort();
  asking = undefined;
  progress.value = undefined;
  const before = shown.peek();
  if (sameFrame(wanted, before?.wanted)) return;
  if (before && !sameRun(wanted, before.wanted)) dismiss();
  const controller = new AbortController();
  asking = { wanted, controller };
  const outcome = await fetchFrame(wanted, controller.signal).catch((error: Error) => error);
  if (controller.signal.aborted) return;
  asking = undefined;
  progress.value = undefined;
  if (outcome instanceof Error) {
    if (before || wanted.options !== LANDING.options) fallBack();
    tell(outcome.message);
  } else {
    shown.value = outcome;
    void sync();
  }
}

export function followState(): () => void {
  return effect(() => {
    state.value;
    queueMicrotask(sync);
  });
}

/** Whether the frame on screen is the one chosen. */
export const isCurrent = computed(() => sameFrame(wantedIn(state.value), shown.value?.wanted));
