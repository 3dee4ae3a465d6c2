import type { ComponentChildren, JSX } from "preact";
import type { PartName } from "../../store/parts.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** Shows, locks or hides its children, as the lecturer chose. */
export function Part({ name, children }: { name: PartName; children: ComponentChildren }): JSX.Element | null {
  const state = useWorkspace().parts.value[name];
  if (!state) return <>{children}</>;
  return state === "locked" ? (
    <fieldset class="locked" disabled>
      {children}
    </fieldset>
  ) : null;
}
