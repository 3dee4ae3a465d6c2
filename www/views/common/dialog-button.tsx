import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { useWorkspace } from "../../workspace/context.ts";

interface Props {
  label: string;
  class?: string;
  /** A run that is playing goes to its end, and does not stay at the step that it happens to have reached. */
  finishes?: boolean;
  opens: ComponentType<{ onClose: () => void }>;
}

/** Opens a dialog about the step on screen, and so pauses the run. */
export function DialogButton({ label, class: style, finishes, opens: Opened }: Props): JSX.Element {
  const { player } = useWorkspace();
  const [open, setOpen] = useState(false);
  const start = (): void => {
    if (finishes) player.stop();
    else player.pause();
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
