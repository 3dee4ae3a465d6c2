// What a result calls for, with the buttons that do it.
import type { JSX } from "preact";
import type { Remedy } from "../../wasm.ts";
import { isFree } from "../share/parts.tsx";
import type { Options } from "../state.ts";
import { rerun } from "./changes.ts";
import { pickedByPage } from "./options.ts";
import { seek } from "./player.ts";
import { shown } from "./run.ts";

function RemedyButton({ remedy }: { remedy?: Remedy }): JSX.Element | null {
  const options = shown.value?.wanted?.options;
  if (!remedy || !options || !isFree("method")) return null;
  const apply = (): void => {
    const changed: Options = { ...options, ...Object.fromEntries(remedy.options) };
    if (changed.method !== options.method) pickedByPage(changed.method);
    rerun(changed);
    seek(null);
  };
  return (
    <button type="button" class="remedy" onClick={apply}>
      {remedy.label}
    </button>
  );
}

export function Advice(): JSX.Element {
  const { advice, remedy: offer } = shown.value?.report ?? {};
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
