// The results of Compare's runs, by their whole requests, and the workers that fill in those that are missing.
import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine.ts";
import { keyOf, type NamedSource, type Options } from "../store/document.ts";
import type { Change, Trial } from "../wasm.ts";
import type { Workspace } from "./workspace.ts";

/** Results are kept for this many sets of rows. */
const MOST_DATA = 8;

/** One set of options, run once for each seed. */
export interface SeededRuns {
  source: NamedSource;
  changes: Change[];
  options: Options;
  seeds: number[];
}

export interface Outcome {
  /** Those of the first seeds that are done. */
  trials: Trial[];
  error?: string;
}

/** By the rows, the most recently used last, and then by the options. A text is a refusal. */
export type Results = [rows: string, byOptions: Record<string, Trial | string>][];

export class Trials {
  readonly results = signal<Results>([]);

  constructor(readonly workspace: Workspace) {}

  outcomeOf({ source, changes, options, seeds }: SeededRuns): Outcome {
    const [rows, trials] = [keyOf([source, changes]), [] as Trial[]];
    const known = this.results.value.find(([key]) => key === rows)?.[1];
    for (const seed of seeds) {
      const result = known?.[keyOf({ ...options, seed })];
      if (typeof result !== "object") return { trials, error: result };
      trials.push(result);
    }
    return { trials };
  }

  #record({ source, changes, options }: SeededRuns, seed: number, result: Trial | string): void {
    const [rows, all] = [keyOf([source, changes]), this.results.peek()];
    const known = { ...all.find(([key]) => key === rows)?.[1], [keyOf({ ...options, seed })]: result };
    this.results.value = [...all.filter(([key]) => key !== rows).slice(1 - MOST_DATA), [rows, known]];
  }

  /** Runs what is missing of `batch`, on several workers at once. */
  async complete(batch: SeededRuns[], signal: AbortSignal): Promise<void> {
    const queue = batch.filter((series) => this.outcomeOf(series).trials.length < series.seeds.length);
    // A worker takes a whole series, so that its seeds share one scaling and one map.
    const work = async (engine: Engine): Promise<void> => {
      for (let series = queue.shift(); series && !signal.aborted; series = queue.shift()) {
        const { source, options, changes, seeds } = series;
        for (const seed of seeds.slice(this.outcomeOf(series).trials.length)) {
          const request = { kind: "trial", options: { ...options, seed }, changes } as const;
          const result = await engine.ask(source, request, { signal }).catch((error: Error) => error.message);
          if (!signal.aborted) this.#record(series, seed, result);
          if (typeof result === "string") break;
        }
      }
      engine.close();
    };
    const isLarge = queue.some(({ source }) => this.workspace.engine.isLarge(source));
    const workers = isLarge ? 1 : Math.min(queue.length, 4, Math.max(2, navigator.hardwareConcurrency - 1));
    await Promise.all(Array.from({ length: workers }, () => work(this.workspace.engine.another())));
  }
}
