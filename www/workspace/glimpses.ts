// What is shown until a frame has come, played slowly enough to watch however fast it was computed.
import { computed, signal } from "@preact/signals";
import { reducedMotion } from "../ui/theme.ts";
import type { Glimpse } from "../wasm.ts";

const STAGE_MS = 40;

export class Glimpses {
  readonly current = signal<Glimpse | undefined>(undefined);
  /** That one, unless it is of a map that forms. */
  readonly ofRun = computed(() => (this.current.value?.picture ? this.current.value : undefined));
  #queue: Glimpse[] = [];
  #showing?: Promise<void>;

  async #showQueue(): Promise<void> {
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      this.current.value = { ...next, layout: next.layout ?? this.current.peek()?.layout };
      await new Promise((shown) => setTimeout(shown, STAGE_MS));
    }
    this.#showing = undefined;
  }

  add(glimpse: Glimpse): void {
    if (reducedMotion.peek()) return;
    this.#queue.push(glimpse);
    this.#showing ??= this.#showQueue();
  }

  async shown(): Promise<void> {
    await this.#showing;
  }

  clear(): void {
    this.#queue = [];
    this.current.value = undefined;
  }
}
