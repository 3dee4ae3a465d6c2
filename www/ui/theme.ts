import { type ReadonlySignal, signal } from "@preact/signals";

function watched(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const dark = watched("(prefers-color-scheme: dark)");
export const reducedMotion = watched("(prefers-reduced-motion: reduce)");
export const isNarrow = watched("(width < 640px)");
