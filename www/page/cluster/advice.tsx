// What a result calls for, with the buttons that do it.
import type { JSX } from "preact";
import type { Remedy } from "../../wasm.ts";
import { isFree } from "../share/parts.tsx";
import type { Options } from "../state.ts";
import { rerun } from "./changes.ts";
import { pickedByPage } from "./options.ts";
import { shown } from "./run.ts";

function RemedyButton({ remedy }: { remedy?: Remedy }): JSX.Element | null {
  const options = shown.value?.wanted?.options;
  if (!remedy || !options || !isFree("method")) return null;
  const apply = (): void => {
    const changed: Options = { ...options, ...Object.fromEntries(remedy.options) };
    if (changed.method !== options.method) pickedByPage(changed.method);
    rerun(changed);
  };
  return (
    <button type="button" class="remedy" onClick={apply}>
      {remedy.label}
    </button>
  );
}

/** How the method offers to go on. */
export function Offer(): JSX.Element {
  return <RemedyButton remedy={shown.value?.report.remedy} />;
}

export function Advice(): JSX.Element {
  return (
    <>
      {shown.value?.report.advice.map(({ sentence, remedy }) => (
        <p key={sentence}>
          {sentence} <RemedyButton remedy={remedy} />
        </p>
      ))}
    </>
  );
}
