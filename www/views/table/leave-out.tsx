import type { JSX } from "preact";
import { leaveOut } from "../../store/actions/run.ts";
import { useWorkspace } from "../../workspace/context.ts";

export function LeaveOut(): JSX.Element | null {
  const { act, engine, isFree, run, selecting, ui } = useWorkspace();
  const [frame, selection] = [run.shown.value, selecting.selection.value];
  const leave = (): void => {
    if (!frame || !selection) return;
    engine.ask(frame.source, { kind: "leaveOut", run: frame.run, selection }).then(
      ([origins, changes]) => {
        if (run.isStale.peek()) return;
        selecting.select();
        act(leaveOut(origins, changes));
      },
      (error: Error) => ui.warn(error.message),
    );
  };
  return isFree("data") ? (
    <button type="button" class="small" disabled={!selection || run.isStale.value} onClick={leave}>
      Leave these rows out
    </button>
  ) : null;
}
