// Whether anyone can see the page.
import { computed, type ReadonlySignal, signal } from "@preact/signals";

/** Resolves when the page is first seen, with a signal that goes on telling. An embed far down its host does nothing until then. */
export function whenSeen(): Promise<ReadonlySignal<boolean>> {
  const [inViewport, isVisible] = [signal(parent === window), signal(!document.hidden)];
  const onScreen = computed(() => inViewport.value && isVisible.value);
  document.addEventListener("visibilitychange", () => {
    isVisible.value = !document.hidden;
  });
  return new Promise((seen) => {
    if (parent === window) seen(onScreen);
    new IntersectionObserver((entries) => {
      inViewport.value = entries.at(-1)?.isIntersecting ?? true;
      if (inViewport.peek()) seen(onScreen);
    }).observe(document.documentElement);
  });
}
