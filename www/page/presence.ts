// Whether anyone can see the page, and presenting it to a room.
import { effect, signal } from "@preact/signals";
import { seek } from "./cluster/player.ts";
import { shown } from "./cluster/run.ts";
import { chosen, state } from "./state.ts";
import { onScreen } from "./theme.ts";

const inViewport = signal(false);

/** Resolves when the page is first seen. An embed far down its host does nothing until then. */
export function whenSeen(): Promise<void> {
  const note = (): void => {
    onScreen.value = inViewport.peek() && !document.hidden;
  };
  document.addEventListener("visibilitychange", note);
  return new Promise((seen) => {
    if (parent === window) seen();
    new IntersectionObserver((entries) => {
      inViewport.value = entries.at(-1)?.isIntersecting ?? true;
      note();
      if (inViewport.peek()) seen();
    }).observe(document.documentElement);
  });
}

export function followPresenting(): void {
  effect(() => void document.documentElement.classList.toggle("presenting", chosen("present")));
  addEventListener("keydown", (event) => {
    const [direction, end = 0] = [{ PageDown: 1, PageUp: -1 }[event.key], shown.peek()?.report.end];
    const { present, view, step, parts } = state.peek();
    if (!direction || !present || view !== "cluster" || parts.timeline) return;
    event.preventDefault();
    seek(Math.max(0, Math.min(end, (step ?? end) + direction)));
  });
}
