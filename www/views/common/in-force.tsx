import type { JSX } from "preact";
import { end } from "../../store/actions/run.ts";
import type { PartName } from "../../store/parts.ts";
import type { DataInfo, Ending, InForce } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** The part whose lock also locks each ending. */
const PART_OF: Record<Ending, PartName> = {
  randomSample: "data",
  someClasses: "data",
  leftOut: "data",
  transforms: "data",
  distance: "method",
  space: "method",
  without: "method",
  addedRows: "tools",
};

/** A button that ends each of the choices in force. */
export function Endings({ choices }: { choices: InForce[] }): JSX.Element {
  const { act, chosen, isFree, opening } = useWorkspace();
  // Added rows must follow their columns out of a logarithm.
  const finish = (ending: Ending): unknown =>
    ending === "transforms" ? opening.revise({ ...chosen("source"), transforms: undefined }) : act(end(ending));
  return (
    <>
      {choices
        .filter(({ ending }) => isFree(PART_OF[ending]))
        .map(({ ending, label }) => (
          <button key={ending} type="button" class="remedy" onClick={() => finish(ending)}>
            {label}
          </button>
        ))}
    </>
  );
}

export function withChoices(summary: string, choices: InForce[]): string {
  return [summary, ...choices.map(({ sentence }) => sentence)].join(" ").trim();
}

/** What leaves rows out, for the views that have no Summary. */
export function RowsInUse({ info }: { info: DataInfo }): JSX.Element | null {
  return info.inForce.length ? (
    <p class="quiet in-force">
      <span>{withChoices("", info.inForce)}</span> <Endings choices={info.inForce} />
    </p>
  ) : null;
}
