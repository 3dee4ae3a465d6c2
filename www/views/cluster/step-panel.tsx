import type { JSX } from "preact";
import { Exhibits } from "../../ui/exhibits.tsx";
import { Formulas } from "../../ui/formula.tsx";
import { Panel } from "../../ui/panel.tsx";
import { useWorkspace } from "../../workspace/context.ts";

/** The method's lines with the present ones lit, their formulas, and the method's own charts and tables. */
export function StepPanel(): JSX.Element | null {
  const { chosen, run } = useWorkspace();
  // Beside a glimpse of one run, another's lines would mislead.
  const glimpse = run.glimpses.ofRun.value;
  const report = glimpse ? undefined : run.shown.value?.report;
  const pseudocode = (glimpse ?? report)?.pseudocode;
  const { formulas = [], units, exhibits } = report ?? {};
  const isStepped = chosen("parts").timeline !== "hidden";
  if (!pseudocode?.lines.length || !(isStepped || exhibits?.length)) return null;
  return (
    <Panel title="This step" class="step-panel">
      <div class={glimpse ? "stack" : "stack fading"}>
        {isStepped && (
          <ol class="pseudocode">
            {pseudocode.lines.map((line, index) => (
              <li key={line} aria-current={pseudocode.lit.includes(index) ? "step" : undefined}>
                {line}
              </li>
            ))}
          </ol>
        )}
        {isStepped && formulas.length > 0 && (
          <div class="working">
            <Formulas formulas={formulas} />
            <small>{units} Point at a row or a centre for its own arithmetic.</small>
          </div>
        )}
        <Exhibits exhibits={exhibits} />
      </div>
    </Panel>
  );
}
