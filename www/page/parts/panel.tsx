import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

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

/** Opens on request. While closed, its contents are not even computed. */
export function Folder({
  title,
  aside,
  children,
  class: extra = "",
  startOpen = false,
}: Props & { startOpen?: boolean }): JSX.Element {
  const [open, setOpen] = useState(startOpen);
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
