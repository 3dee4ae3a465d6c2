import type { JSX } from "preact";
import { Exhibits } from "../../ui/exhibits.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import { Stale } from "../../ui/stale.tsx";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Trouble } from "../common/trouble.tsx";

export function Curves(): JSX.Element {
  const { chosen } = useWorkspace();
  const options = { method: "knn", without: chosen("options").without };
  const { value, error, progress, stale, cancel, retry } = useAnswer(chosen("source"), {
    kind: "learningCurves",
    options,
  });
  return (
    <section class="stack curves" aria-label="Learning curves">
      <h2>How many examples does each reader need?</h2>
      {stale && <ProgressBar progress={{ doing: "Training every reader", ...progress }} onCancel={cancel} />}
      {error && !stale && <Trouble error={error} onRetry={retry} />}
      <Stale when={stale}>
        <Exhibits exhibits={value} />
      </Stale>
    </section>
  );
}
