import type { JSX } from "preact";
import { revised } from "../../store/actions/table.ts";
import { Panel } from "../../ui/panel.tsx";
import type { Revision } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** What was left out of the open table or read as missing, with a button that reverses each. */
export function TableNotes(): JSX.Element | null {
  const { chosen, isFree, opening } = useWorkspace();
  const source = chosen("source");
  const { value, stale } = useAnswer(source, source.kind === "table" ? { kind: "preview" } : undefined);
  if (source.kind !== "table" || !value?.notes.length) return null;
  const revise = (revision: Revision): void => {
    const next = revised(source, revision);
    if (next) void opening.revise(next);
    else opening.review(source);
  };
  return (
    <Panel title="How the table was read">
      <ul class={stale ? "notes fading stale" : "notes fading"} aria-label="Notes on the table" aria-busy={stale}>
        {value.notes.map(({ text, remedies }) => (
          <li key={text}>
            {text}
            {isFree("data") && remedies.length > 0 && (
              <div class="remedies">
                {remedies.map(({ label, revision }) => (
                  <button
                    key={label}
                    type="button"
                    class="remedy"
                    disabled={stale || opening.progress.value !== undefined}
                    onClick={() => revise(revision)}
                  >
                    {label}
                  </button>
                ))}
              </div>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
