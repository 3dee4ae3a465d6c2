// Independent runs on several workers at once.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Bridge } from "../../engine/bridge.ts";
import type { Source } from "../../engine/source.ts";
import type { Trial } from "../../wasm.ts";
import { core } from "../services.ts";
import type { Options } from "../state.ts";

/** One set of options, run once for each seed. */
export interface Series {
  source: Source;
  options: Options;
  seeds: number[];
}

export interface Outcome {
  trials: Trial[];
  error?: string;
}

/** The outcomes so far of a `batch`, which is dropped when it changes. */
export function useOutcomes(batch?: Series[]): ReadonlySignal<Map<Series, Outcome>> {
  const outcomes = useSignal(new Map<Series, Outcome>());
  useEffect(() => {
    if (!batch) return;
    outcomes.value = new Map();
    const controller = new AbortController();
    const queue = [...batch];
    const record = (series: Series, outcome: Outcome): void => {
      if (!controller.signal.aborted) outcomes.value = new Map(outcomes.peek()).set(series, outcome);
    };
    // A worker takes a whole series, so that its seeds share one scaling and one map.
    const work = async (bridge: Bridge): Promise<void> => {
      for (let series = queue.shift(); series && !controller.signal.aborted; series = queue.shift()) {
        const trials: Trial[] = [];
        try {
          for (const seed of series.seeds) {
            trials.push(
              await bridge.ask("trial", { signal: controller.signal }, series.source, { ...series.options, seed }),
            );
            record(series, { trials });
          }
        } catch (error) {
          record(series, { trials, error: (error as Error).message });
        }
      }
      bridge.close();
    };
    const workers = Math.min(batch.length, 4, Math.max(2, navigator.hardwareConcurrency - 1));
    for (let started = 0; started < workers; started++) void work(new Bridge(core.module));
    return () => controller.abort();
  }, [batch, outcomes]);
  return outcomes;
}
