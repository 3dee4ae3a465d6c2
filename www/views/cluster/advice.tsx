// What a result calls for, with the buttons that do it.

import type { JSX } from "preact";
import { applyRemedy } from "../../store/actions/run.ts";
import type { Remedy } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";

function RemedyButton({ remedy }: { remedy?: Remedy }): JSX.Element | null {
  const { act, isFree, run } = useWorkspace();
  if (!remedy || !isFree("method")) return null;
  return (
    <button type="button" class="remedy" disabled={run.isStale.value} onClick={() => act(applyRemedy(remedy))}>
      {remedy.label}
    </button>
  );
}

export function Advice(): JSX.Element {
  const { advice, remedy: offer } = useWorkspace().run.shown.value?.report ?? {};
  return (
    <>
      {offer && (
        <p>
          <RemedyButton remedy={offer} />
        </p>
      )}
      {advice?.map(({ sentence, remedy }) => (
        <p key={sentence}>
          {sentence} <RemedyButton remedy={remedy} />
        </p>
      ))}
    </>
  );
}
