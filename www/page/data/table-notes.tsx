import type { JSX } from "preact";
import { useAnswer } from "../parts/answer.ts";
import { Panel } from "../parts/panel.tsx";
import { engine } from "../services.ts";
import { isFree } from "../share/parts.tsx";
import { chosen } from "../state.ts";
import { revise } from "./revise.ts";

/** What was left out of the open table or read as missing, with a button that reverses each. */
export function TableNotes(): JSX.Element | null {
  const source = chosen("source");
  const { value, stale } = useAnswer(
    (control) => (source.kind === "table" ? engine.ask("preview", control, source) : undefined),
    [source],
  );
  if (source.kind !== "table" || !value?.notes.length) return null;
  return (
    <Panel title="How the table was read">
      <ul class="notes" aria-label="Notes on the table" aria-busy={stale}>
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
                    disabled={stale}
                    onClick={() => revise(source, revision)}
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
