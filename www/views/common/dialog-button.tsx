import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { useWorkspace } from "../../workspace/context.ts";

interface Props {
  label: string;
  class?: string;
  opens: ComponentType<{ onClose: () => void }>;
}

/** Opens a dialog about the step on screen, and so pauses the run. */
export function DialogButton({ label, class: style, opens: Opened }: Props): JSX.Element {
  const { player } = useWorkspace();
  const [open, setOpen] = useState(false);
  const start = (): void => {
    player.pause();
    setOpen(true);
  };
  return (
    <>
      <button type="button" class={style} onClick={start}>
        {label}
      </button>
      {open && <Opened onClose={() => setOpen(false)} />}
    </>
  );
}
