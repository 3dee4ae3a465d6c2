// The stages of a forming t-SNE map, played slowly enough to watch however fast they were computed.
import { signal } from "@preact/signals";
import type { Bytes } from "../../bytes.ts";
import { reducedMotion } from "../theme.ts";

const STAGE_MS = 40;

export const preview = signal<Bytes | undefined>(undefined);
let queue: Bytes[] = [];
let showing: Promise<void> | undefined;

async function showQueue(): Promise<void> {
  while (queue.length) {
    preview.value = queue.shift();
    await new Promise((next) => setTimeout(next, STAGE_MS));
  }
  showing = undefined;
}

export function queuePreviews(stages: Bytes[] = []): void {
  if (reducedMotion.peek() || !stages.length) return;
  queue.push(...stages);
  showing ??= showQueue();
}

export async function previewsShown(): Promise<void> {
  await showing;
}

export function clearPreviews(): void {
  queue = [];
  preview.value = undefined;
}
