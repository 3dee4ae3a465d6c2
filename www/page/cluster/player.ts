// Play, pause and seek, for any method.
import { batch, effect, signal } from "@preact/signals";
import { type State, update } from "../state.ts";
import { onScreen, reducedMotion } from "../theme.ts";
import { isCurrent, playing, shown } from "./run.ts";

export const speed = signal(1);

/** How long a step stays on screen: a long run plays in about ten seconds, a short one slowly enough to read. */
export function dwell(): number {
  return Math.min(700, Math.max(30, 10_000 / (shown.peek()?.report.end || 1))) / speed.peek();
}

export function seek(step: number | null): void {
  batch(() => {
    playing.value = false;
    update({ step });
  });
}

export function togglePlay(): void {
  const { step = 0, end = 0 } = shown.peek()?.report ?? {};
  batch(() => {
    playing.value = !playing.peek();
    if (playing.peek()) update({ step: step < end ? step + 1 : 0 });
  });
}

/** Makes a change and plays on from `step`, or goes straight to the end where motion is unwelcome. */
export function playFrom(step: number, change: Partial<State>): void {
  batch(() => {
    playing.value = !reducedMotion.peek();
    update({ ...change, step: playing.peek() ? step : null });
  });
}

export function keepPlaying(): () => void {
  return effect(() => {
    const report = shown.value?.report;
    if (!playing.value || !report || !onScreen.value || !isCurrent.value) return;
    const onward = (): void => (report.step < report.end ? update({ step: report.step + 1 }) : seek(null));
    const timer = setTimeout(onward, report.step < report.end ? dwell() : 0);
    return () => clearTimeout(timer);
  });
}
