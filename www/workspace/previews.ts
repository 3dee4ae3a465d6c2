// The stages of a forming t-SNE map, played slowly enough to watch however fast they were computed.
import { signal } from "@preact/signals";
import { reducedMotion } from "../ui/theme.ts";
import type { Bytes } from "../wasm.ts";

const STAGE_MS = 40;

export class Previews {
  readonly current = signal<Bytes | undefined>(undefined);
  #queue: Bytes[] = [];
  #showing?: Promise<void>;

  async #showQueue(): Promise<void> {
    while (this.#queue.length) {
      this.current.value = this.#queue.shift();
      await new Promise((next) => setTimeout(next, STAGE_MS));
    }
    this.#showing = undefined;
  }

  add(stage: Bytes): void {
    if (reducedMotion.peek()) return;
    this.#queue.push(stage);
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
