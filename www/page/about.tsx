import type { JSX } from "preact";
import notices from "../../build/notices.txt";
import { Dialog } from "../ui/dialog.tsx";
import { BROWSERS } from "../ui/support.ts";
import { DialogButton } from "../views/common/dialog-button.tsx";
import { DeleteButton } from "../views/data/delete-dialog.tsx";

function About({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="About Clusterpad" onClose={onClose}>
      <p>
        Everything is computed in this browser, and nothing is uploaded. It runs in {BROWSERS}. <DeleteButton />
      </p>
      <section aria-label="Licences and credits" tabIndex={0}>
        <pre class="notices">{notices}</pre>
      </section>
    </Dialog>
  );
}

export function AboutButton(): JSX.Element {
  return <DialogButton label="About" class="about" opens={About} />;
}
