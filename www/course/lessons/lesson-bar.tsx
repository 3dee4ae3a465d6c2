import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { goToStep, leaveLesson, reveal } from "../../store/actions/course.ts";
import { type Doc, fileOf, type Moment, type Setup, same, stepAndPart } from "../../store/document.ts";
import type { Step } from "../../store/lesson.ts";
import { clickerOf } from "../../ui/clicker.ts";
import { IconButton } from "../../ui/icon.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { lessonOf } from "./library.ts";
import { Markdown } from "./markdown.tsx";

/** The step's set-up, unless that is about a file that is not here. */
function setupAtHand({ files }: Workspace, { setup }: Step): Setup | undefined {
  const file = fileOf(setup?.source);
  return file === undefined || files.has(file) ? setup : undefined;
}

function before(moment: Moment): Moment {
  const [step = 0, part] = stepAndPart(moment);
  return part ? [step, part - 1] : Math.max(0, step - 1);
}

/** Before a prediction, a run waits at its start, and other views wait as they were. */
export function goTo(workspace: Workspace, lesson: NonNullable<Doc["lesson"]>): void {
  const step = lessonOf(lesson)?.steps[lesson.step];
  if (!step) return;
  const setup = setupAtHand(workspace, step);
  const waiting = setup?.view === "cluster" ? { ...setup, step: before(setup.step) } : undefined;
  batch(() => {
    workspace.act(goToStep(lesson, step.answers.length ? waiting : setup));
    workspace.player.stop();
  });
  if (step.setup && !setup) {
    workspace.ui.warn(
      `This step is about “${step.setup.source.name}”, which is not here. Open that file, and the lesson will use it.`,
    );
  }
}

/** A clicker goes through this many of a run's steps at most, before it turns the lesson's page. */
const MOST_CLICKED = 12;

/** In Present, forward shows a question's answer, then the run's steps up to the next page's, and then that page. */
function useClicker(step: Step, answer?: () => void): void {
  const workspace = useWorkspace();
  const { chosen, run, player } = workspace;
  const onKeyDown = (event: KeyboardEvent): void => {
    const [way, lesson, report] = [clickerOf(event), chosen("lesson"), run.shown.peek()?.report];
    if (!way || !lesson || !chosen("present") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const page = lesson.step + (way === "back" ? -1 : 1);
    const other = lessonOf(lesson)?.steps[page];
    const sameRun = same([other?.setup?.source, other?.setup?.options], [chosen("source"), chosen("options")]);
    const steps = chosen("view") === "cluster" && !chosen("parts").timeline && report?.ways[way];
    const [now, end] = [stepAndPart(player.step.peek())[0] ?? report?.end ?? 0, report?.end ?? 0];
    const [own, next] = [step.setup, sameRun ? other?.setup : undefined].map(
      (setup) => stepAndPart(setup?.step ?? null)[0] ?? end,
    );
    const left = way === "back" ? now - (own ?? 0) : (sameRun ? (next ?? 0) - 1 : end) - now;
    if (way === "forward" && answer && step.answers.length) answer();
    else if (way === "forward" && player.playing.peek()) player.seek(null);
    else if (steps && left > 0 && left <= MOST_CLICKED) player.go(way);
    else if (other) goTo(workspace, { ...lesson, step: page });
  };
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

function Body({ step }: { step: Step }): JSX.Element {
  const workspace = useWorkspace();
  const [picked, setPicked] = useState<Step["answers"][number]>();
  const rights = step.answers.filter(({ right }) => right).map(({ text }) => text);
  const pick = (answer?: Step["answers"][number]): void => {
    setPicked(answer);
    const setup = setupAtHand(workspace, step);
    if (setup) workspace.act(reveal(setup));
  };
  useClicker(step, picked ? undefined : () => pick(step.answers.find(({ right }) => right) ?? step.answers[0]));
  return (
    <div class="lesson-body">
      <div class="stack">
        <Markdown tokens={step.text} />
        {step.answers.length > 0 && (
          <fieldset class="row plain">
            <legend class="unseen">Your prediction</legend>
            {step.answers.map((answer) => (
              <button key={answer.text} type="button" aria-pressed={answer === picked} onClick={() => pick(answer)}>
                {answer.text}
              </button>
            ))}
          </fieldset>
        )}
      </div>
      <div aria-live="polite">
        {picked && rights.length > 0 && <b>{picked.right ? "✓ Right." : `✗ The answer is: ${rights.join(" or ")}.`}</b>}
        {picked && <Markdown tokens={step.after} />}
      </div>
    </div>
  );
}

export function LessonBar(): JSX.Element | null {
  const workspace = useWorkspace();
  const current = workspace.chosen("lesson");
  const lesson = useMemo(() => lessonOf(current), [current]);
  const step = current && lesson?.steps[current.step];
  if (!current || !lesson || !step) return null;
  const isLast = current.step + 1 === lesson.steps.length;
  const close = (): void => workspace.act(leaveLesson());
  return (
    <section class="panel lesson" aria-label="Lesson">
      <header>
        <h2 aria-live="polite">
          {step.title}{" "}
          <span class="quiet quiet-weight">
            {lesson.title}, {current.step + 1} of {lesson.steps.length}
          </span>
        </h2>
        <div class="row">
          <button
            type="button"
            disabled={current.step === 0}
            onClick={() => goTo(workspace, { ...current, step: current.step - 1 })}
          >
            Previous
          </button>
          <button
            type="button"
            class="primary"
            onClick={isLast ? close : () => goTo(workspace, { ...current, step: current.step + 1 })}
          >
            {isLast ? "Finish" : "Next"}
          </button>
          <IconButton icon="close" label="Leave the lesson" onClick={close} />
        </div>
      </header>
      <Body key={step} step={step} />
    </section>
  );
}
