import type { JSX } from "preact";
import type { Progress } from "../engine/jobs.ts";

/** Fades in only after a moment, so that quick work does not flicker. */
export function ProgressBar({ progress, onCancel }: { progress: Progress; onCancel: () => void }): JSX.Element {
  const doing = progress.doing || "Working";
  return (
    <div class="progress">
      <span>{doing}…</span>
      <progress aria-label={doing} value={progress.fraction} key={progress.fraction === undefined} />
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
