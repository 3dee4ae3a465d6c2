import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Control } from "../../engine/jobs.ts";
import type { Exhibit } from "../../wasm.ts";
import { useAnswer } from "./answer.ts";
import { Exhibits } from "./exhibits.tsx";
import { ProgressBar } from "./progress.tsx";

interface Props {
  label: string;
  /** What the answer depends on. When that changes, the button comes back. */
  about: unknown[];
  ask: (control: Control) => Promise<Exhibit[]>;
}

/** A button that starts a longer study, and then gives way to its results. */
export function OnRequest({ label, about, ask }: Props): JSX.Element {
  const [requested, setRequested] = useState<unknown[]>();
  const wanted = requested?.every((part, index) => part === about[index]) ? requested : undefined;
  const { value, error, progress, stale } = useAnswer((control) => wanted && ask(control), [wanted]);
  if (wanted && stale)
    return <ProgressBar progress={progress ?? { doing: "" }} onCancel={() => setRequested(undefined)} />;
  if (wanted && value) return <Exhibits exhibits={value} />;
  return (
    <>
      {error && <p role="alert">{error.message}</p>}
      <button type="button" onClick={() => setRequested([...about])}>
        {label}
      </button>
    </>
  );
}
