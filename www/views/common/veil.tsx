import type { ComponentChildren, JSX } from "preact";
import { useWorkspace } from "../../workspace/context.ts";

/** Holds its children back while a lesson asks to predict them. */
export function Veil({ children }: { children: ComponentChildren }): JSX.Element {
  const { taking } = useWorkspace();
  if (!taking.isWaiting.value) return <>{children}</>;
  return (
    <p class="veil">
      {taking.isSealed.value
        ? "This question is marked, so its result is held back."
        : "The result appears once you have answered."}
    </p>
  );
}
