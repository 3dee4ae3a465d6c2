import type { ComponentChildren, JSX } from "preact";
import type { Progress } from "../engine/jobs.ts";

interface Props {
  progress: Progress;
  onCancel: () => void;
  /** A quicker way, which is offered if the work turns out long. */
  shortcut?: ComponentChildren;
}

function roughly(seconds: number): string {
  return seconds < 88
    ? `${5 * Math.max(1, Math.round(seconds / 5))} seconds`
    : `${Math.max(2, Math.round(seconds / 60))} minutes`;
}

/** Fades in only after a moment, so that quick work does not flicker. */
export function ProgressBar({ progress: { doing, fraction, seconds }, onCancel, shortcut }: Props): JSX.Element {
  const label = doing || "Working";
  const time = seconds && (seconds.left ? `about ${roughly(seconds.left)} left` : `${roughly(seconds.gone)} so far`);
  return (
    <div class="progress">
      <span class={seconds && "long"}>
        {label}… {time}
      </span>
      <progress aria-label={label} value={fraction} key={fraction === undefined} />
      {seconds && shortcut}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
