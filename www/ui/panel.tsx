import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useUi } from "./context.ts";

interface Props {
  title: string;
  children: ComponentChildren;
  /** Shown beside the title. */
  aside?: ComponentChildren;
  class?: string;
}

export function Panel({ title, aside, children, class: extra = "" }: Props): JSX.Element {
  return (
    <section class={`panel ${extra}`}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Opens on request. While closed, its contents are not even computed. Links remember it, if it has an `id`. */
export function Folder({
  title,
  aside,
  children,
  class: extra = "",
  startOpen = false,
  id,
}: Props & { startOpen?: boolean; id?: string }): JSX.Element {
  const [openHere, setOpenHere] = useState(startOpen);
  const { preferences } = useUi();
  const open = id ? (preferences.isOpen(id) ?? startOpen) : openHere;
  const setOpen = (now: boolean): void => {
    if (!id) setOpenHere(now);
    else if (now !== open) preferences.setOpen(id, now);
  };
  return (
    <details class={`folder ${extra}`} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="folder-title">{title}</span>
        {aside && <span class="quiet">{aside}</span>}
      </summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
