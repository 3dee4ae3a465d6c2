import { useContext, useEffect, useRef } from "preact/hooks";
import { type Exportable, useUi } from "./context.ts";
import { StaleContext } from "./stale.tsx";

/** Lists a figure or a table under Export for as long as it is on screen, and not stale. */
export function useExportable(exportable: Exportable, isReady = true): void {
  const [{ exportables }, isStale, latest] = [useUi(), useContext(StaleContext), useRef(exportable)];
  latest.current = exportable;
  useEffect(() => {
    if (isStale || !isReady) return;
    exportables.value = [...exportables.peek(), latest];
    return () => {
      exportables.value = exportables.peek().filter((other) => other !== latest);
    };
  }, [exportables, isStale, isReady]);
}
