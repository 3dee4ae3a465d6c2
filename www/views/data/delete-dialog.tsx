import type { JSX } from "preact";
import { Dialog } from "../../ui/dialog.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { DialogButton } from "../common/dialog-button.tsx";

function Question({ onClose }: { onClose: () => void }): JSX.Element {
  const { keeper } = useWorkspace();
  const confirm = (): void => {
    onClose();
    keeper.deleteEverything();
  };
  return (
    <Dialog title="Delete my data" onClose={onClose}>
      <p>
        Your tables and your work stay through a reload, and go when this tab is closed. Taught characters, a lesson
        that you are writing, your answers to homework and the answers that you are marking stay in this browser until
        you delete them.
      </p>
      <p>This deletes all of that now, and cannot be undone.</p>
      <div class="row">
        <button type="button" class="primary" onClick={confirm}>
          Delete everything
        </button>
        <button type="button" onClick={onClose}>
          Keep it
        </button>
      </div>
    </Dialog>
  );
}

export function DeleteButton(): JSX.Element {
  return <DialogButton label="Delete my data…" class="remedy small-print" opens={Question} />;
}
