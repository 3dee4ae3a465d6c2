import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Look } from "../wasm.ts";
import { useUi } from "./context.ts";
import { dark } from "./theme.ts";

/** The size and theme to paint a canvas in; none until it has been laid out. */
export function useLook(canvas: RefObject<Element | null>, isInPanel = false): Look | undefined {
  const [[width, height, ratio], setSize] = useState([0, 0, 1]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize([entry.contentRect.width, entry.contentRect.height, devicePixelRatio]);
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, [canvas]);
  const [isDark, { preferences }] = [dark.value, useUi()];
  const inFigure = Math.max(0.68, Math.min(1.6, Math.sqrt(width * height) / 450));
  // Asking for the window's size makes the browser lay out the page at once.
  const presented = (): number => (innerWidth < 640 ? 1 : isInPanel ? 1.25 : Math.max(1.4, innerHeight / 600));
  const enlarge = preferences.isFigure() ? inFigure : preferences.isPresenting() ? presented() : 1;
  return useMemo(
    () => (width && height ? { width, height, ratio, enlarge, dark: isDark } : undefined),
    [width, height, ratio, enlarge, isDark],
  );
}
