import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { goToStep, leaveLesson, reveal } from "../../store/actions/course.ts";
import { type Doc, fileOf, type Moment, type Setup, stepAndPart } from "../../store/document.ts";
import type { Step } from "../../store/lesson.ts";
import { IconButton } from "../../ui/icon.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { useClicker } from "./clicker.ts";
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

const NO_ANSWER = { text: "", right: false };

function Body({ step, turnTo }: { step: Step; turnTo: (page: number) => void }): JSX.Element {
  const workspace = useWorkspace();
  const [picked, setPicked] = useState<Step["answers"][number]>();
  const rights = step.answers.filter(({ right }) => right).map(({ text }) => text);
  const pick = (answer: Step["answers"][number]): void => {
    setPicked(answer);
    const setup = setupAtHand(workspace, step);
    if (setup) workspace.act(reveal(setup));
  };
  useClicker(turnTo, picked || !step.answers.length ? undefined : () => pick(NO_ANSWER));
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
        {picked && rights.length > 0 && (
          <b>
            {picked.right ? "✓ Right." : `${picked === NO_ANSWER ? "" : "✗ "}The answer is: ${rights.join(" or ")}.`}
          </b>
        )}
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
  const turnTo = (page: number): void => goTo(workspace, { ...current, step: page });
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
          <button type="button" disabled={current.step === 0} onClick={() => turnTo(current.step - 1)}>
            Previous
          </button>
          <button type="button" class="primary" onClick={isLast ? close : () => turnTo(current.step + 1)}>
            {isLast ? "Finish" : "Next"}
          </button>
          <IconButton icon="close" label="Leave the lesson" onClick={close} />
        </div>
      </header>
      <Body key={step} step={step} turnTo={turnTo} />
    </section>
  );
}
