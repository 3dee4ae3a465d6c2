import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";

/** Whether what is shown answers an earlier request. It then cannot be exported. */
export const StaleContext = createContext(false);

/** Fades its children while they are stale. */
export function Stale({ when, children }: { when: boolean; children: ComponentChildren }): JSX.Element {
  const isWithinStale = useContext(StaleContext);
  return (
    <StaleContext value={when || isWithinStale}>
      <div class={when && !isWithinStale ? "stack fading stale" : "stack fading"} aria-busy={when}>
        {children}
      </div>
    </StaleContext>
  );
}
