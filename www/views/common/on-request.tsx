import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keyOf } from "../../store/document.ts";
import { Exhibits } from "../../ui/exhibits.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import type { Request, Source } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";

interface Props {
  label: string;
  source: Source;
  request: Request & { kind: "study" };
}

/** A button that starts a longer study, and then gives way to its results. It comes back when the request changes. */
export function OnRequest({ label, source, request }: Props): JSX.Element {
  const [requested, setRequested] = useState<string>();
  const key = keyOf([source, request]);
  const { value, error, progress, stale, retry } = useAnswer(source, requested === key ? request : undefined);
  if (requested === key && stale)
    return <ProgressBar progress={progress ?? { doing: "" }} onCancel={() => setRequested(undefined)} />;
  if (requested === key && value) return <Exhibits exhibits={value} />;
  return (
    <>
      {error && !stale && <p role="alert">{error.message}</p>}
      <button type="button" onClick={() => (requested === key ? retry() : setRequested(key))}>
        {label}
      </button>
    </>
  );
}
