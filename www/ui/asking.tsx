import type { JSX } from "preact";
import type { Asked } from "./async.ts";
import { ProgressBar } from "./progress.tsx";

/** The progress of a long question, or why it has no answer. */
export function Asking({
  asked: { error, progress, stale, cancel, retry },
}: {
  asked: Asked<unknown>;
}): JSX.Element | null {
  if (progress) return <ProgressBar progress={progress} onCancel={cancel} />;
  return error && !stale ? (
    <p role="alert">
      {error.message}{" "}
      <button type="button" class="remedy" onClick={retry}>
        Try again
      </button>
    </p>
  ) : null;
}
