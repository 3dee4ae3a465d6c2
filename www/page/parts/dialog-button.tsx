import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { playing } from "../cluster/run.ts";

interface Props {
  label: string;
  opens: ComponentType<{ onClose: () => void }>;
}

/** Opens a dialog about the step on screen, and so pauses the run. */
export function DialogButton({ label, opens: Opened }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const start = (): void => {
    playing.value = false;
    setOpen(true);
  };
  return (
    <>
      <button type="button" onClick={start}>
        {label}
      </button>
      {open && <Opened onClose={() => setOpen(false)} />}
    </>
  );
}
