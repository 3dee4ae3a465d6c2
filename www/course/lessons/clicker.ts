// A presenter's clicker in a lesson. Forward shows a question's answer, then a few of the run's steps, and then the next
// page. Back takes those steps back, and then turns to the page before.
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Step, same, stepAndPart } from "../../store/document.ts";
import { clickerOf } from "../../ui/clicker.ts";
import type { Ways } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const MOST_STEPS_ON_A_PAGE = 8;

/** The way on in the run, unless that would show what the `next` page is to show or ask. */
function wayOn({ chosen, isFree, run }: Workspace, next?: Step): keyof Ways | undefined {
  const { ways, part } = run.shown.peek()?.report ?? {};
  const way = part !== undefined && ways?.finer ? "finer" : "forward";
  const to = chosen("view") === "cluster" && isFree("timeline") ? ways?.[way]?.[0] : undefined;
  if (!to) return undefined;
  if (!same([next?.setup?.source, next?.setup?.options], [chosen("source"), chosen("options")])) return way;
  const [[shown], asks] = [stepAndPart(next?.setup?.step ?? null), !!next?.question?.waits];
  const isEarlier = shown === undefined ? !asks : to[0] < shown || (to[0] === shown && to[1] !== undefined && !asks);
  return isEarlier ? way : undefined;
}

/** `reveal` is there while a question waits for its answer. */
export function useClicker(reveal?: () => void): void {
  const workspace = useWorkspace();
  const { chosen, player, taking } = workspace;
  const stepped = useRef(0);
  const onKeyDown = (event: KeyboardEvent): void => {
    const [direction, lesson] = [clickerOf(event), chosen("lesson")];
    if (!direction || !lesson || !chosen("present") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const isForward = direction === "forward";
    const page = lesson.step + (isForward ? 1 : -1);
    const other = taking.lesson.peek()?.steps[page];
    const way = isForward
      ? stepped.current < MOST_STEPS_ON_A_PAGE && wayOn(workspace, other)
      : stepped.current > 0 && "back";
    if (isForward && reveal) reveal();
    else if (isForward && player.playing.peek()) player.seek(null);
    else if (way) {
      stepped.current += isForward ? 1 : -1;
      player.go(way);
    } else if (other) taking.goTo(page);
  };
  // A plain effect waits for the next frame, and a press before that would be lost.
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
