// The user's interventions in a run. Rows that they have added are never dropped by anything but Undo.
import type { Action, Change, Gesture } from "../../wasm.ts";
import { tell } from "../notice.tsx";
import { engine } from "../services.ts";
import { type Options, state, update } from "../state.ts";
import { playFrom } from "./player.ts";
import { shown } from "./run.ts";

function isRows({ action }: Change): boolean {
  return action.kind === "rows";
}

/** The added rows alone, there from the start. */
export function addedRows(): Change[] {
  return state
    .peek()
    .changes.filter(isRows)
    .map(({ action }) => ({ step: 0, action }));
}

/** Starts again with other options, and with the added rows there from the start. */
export function rerun(options: Options): void {
  playFrom(0, { options, changes: addedRows() });
}

/** Does `action` at the step on screen, in place of whatever was done later. */
export function intervene(action: Action, step = shown.peek()?.report.step ?? 0): void {
  const { changes } = state.peek();
  const earlier = changes.filter((change) => change.step < step || (change.step === 0 && isRows(change)));
  const laterRows = changes.filter((change) => !earlier.includes(change) && isRows(change));
  const added = [...laterRows.map((change) => change.action), action];
  // Rows added at step 0 make no step of their own.
  const stepsBefore = (index: number): number => (step === 0 ? 0 : index);
  const first = step === 0 && action.kind === "rows" ? 0 : step + stepsBefore(added.length - 1) + 1;
  playFrom(first, {
    changes: [...earlier, ...added.map((action, index) => ({ step: step + stepsBefore(index), action }))],
  });
}

/** Dragging the cut replaces the last cut, so that it leaves one change rather than a trail. */
export function cutTree(clusters: number): void {
  const { changes } = state.peek();
  const last = changes.at(-1);
  if (last?.action.kind === "cut" && last.action.clusters === clusters && state.peek().step === null) return;
  const replaces = last?.action.kind === "cut";
  const step = replaces ? last.step : (shown.peek()?.report.end ?? 0);
  update({
    changes: [...(replaces ? changes.slice(0, -1) : changes), { step, action: { kind: "cut", clusters } }],
    step: null,
  });
}

export async function perform(gesture: Gesture): Promise<void> {
  const frame = shown.peek();
  if (!frame) return;
  try {
    const action = await engine.ask("gesture", {}, frame.source, frame.request, gesture);
    if (state.peek().source === frame.wanted.source) intervene(action, frame.report.step);
  } catch (error) {
    tell((error as Error).message);
    shown.value = { ...frame };
  }
}

export function undo(): void {
  update({ changes: state.peek().changes.slice(0, -1), step: null });
}
