// How long a job will yet take, from the pace at which its present stage has gone.
import type { Progress } from "./jobs.ts";

const LONG_MS = 10_000;
/** A stage that is younger than this has not shown its pace. */
const FEWEST_MS = 1000;

export class Forecast {
  #stage = { doing: "", since: 0, from: 0, farthest: 0 };
  #isLong = false;
  readonly start: number;

  constructor(start: number) {
    this.start = start;
  }

  /** Nothing until the job has turned out to be long. Times are given in ms. */
  at(now: number, doing: string, fraction = 0): Progress["seconds"] {
    if (doing !== this.#stage.doing || fraction < this.#stage.farthest - 0.3)
      this.#stage = { doing, since: now, from: fraction, farthest: fraction };
    const { since, from } = this.#stage;
    const farthest = Math.max(this.#stage.farthest, fraction);
    this.#stage.farthest = farthest;
    const isKnown = now - since >= FEWEST_MS && farthest > from;
    const left = isKnown ? ((now - since) * (1 - farthest)) / (farthest - from) : undefined;
    this.#isLong ||= now - this.start + (left ?? 0) > LONG_MS;
    return this.#isLong ? { gone: (now - this.start) / 1000, left: left && left / 1000 } : undefined;
  }
}
