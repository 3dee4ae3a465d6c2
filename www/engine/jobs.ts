// Runs the core's pausable jobs, either to their end or in slices between other events.
import type { Glimpse, Job } from "../wasm.ts";
import { Forecast } from "./forecast.ts";

export interface Progress {
  doing: string;
  /** From 0 to 1, where the end is known. */
  fraction?: number;
  /** For long work only: the time so far and, where it can be told, the time that is left. */
  seconds?: { gone: number; left?: number };
}

export interface Control {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets the stages of a forming t-SNE map, and the first steps of a run that takes longer than `patienceMs`. */
  onGlimpse?: (glimpse: Glimpse) => void;
  patienceMs?: number;
}

const SLICE_MS = 8;
const PROGRESS_EVERY_MS = 50;

export function finish<T>(job: Job): T {
  try {
    return job.advance(Number.POSITIVE_INFINITY)?.[0] as T;
  } finally {
    release(job);
  }
}

/** A message gives other events their turn without the 4 ms that a timer is held back. */
function otherEvents(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export async function drive<T>(job: Job, { signal, onProgress }: Control): Promise<T> {
  let reported = performance.now();
  const forecast = new Forecast(reported);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const result = job.advance(SLICE_MS);
      if (result) return result[0] as T;
      if (performance.now() - reported > PROGRESS_EVERY_MS) {
        reported = performance.now();
        const { doing, fraction } = job;
        onProgress?.({ doing, fraction, seconds: forecast.at(reported, doing, fraction) });
      }
      await otherEvents();
    }
  } finally {
    release(job);
  }
}

/** A job that trapped is still borrowed and cannot be freed; the trap is the error worth seeing. */
function release(job: Job): void {
  try {
    job.free();
  } catch {}
}
