import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { leaveLesson } from "../../store/actions/course.ts";
import { turnToStep, writeLesson } from "../../store/actions/draft.ts";
import type { Lesson, Step } from "../../store/document.ts";
import { markedSteps } from "../../store/homework.ts";
import { replyTo, type Sheet } from "../../store/questions.ts";
import { IconButton } from "../../ui/icon.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { AnswerFields, Feedback } from "./answer.tsx";
import { useClicker } from "./clicker.ts";
import { Inline, Markdown } from "./markdown.tsx";
import { Missing } from "./missing.tsx";
import { HandIn, NameForm } from "./student.tsx";

export function marksInWords(marks: number): string {
  return `${marks} ${marks === 1 ? "mark" : "marks"}`;
}

function Body({ step }: { step: Step }): JSX.Element {
  const { taking } = useWorkspace();
  const [{ question }, reply] = [step, taking.reply.value];
  useClicker(question && !question.marks && !reply ? () => taking.answer({ kind: "shown" }) : undefined);
  return (
    <div class="lesson-body">
      <div class="stack">
        <Missing source={step.setup?.source} onFound={() => taking.restore()} />
        <Markdown text={step.text} />
        {question && <AnswerFields question={question} />}
      </div>
      <div aria-live="polite">
        {question && reply && !question.marks && <Feedback step={{ ...step, question }} reply={reply} />}
      </div>
    </div>
  );
}

/** In homework, every step is one press away, and shows whether it is answered. */
function Overview({ lesson, sheet, at }: { lesson: Lesson; sheet: Sheet; at: number }): JSX.Element {
  const { taking } = useWorkspace();
  return (
    <nav class="chips" aria-label="Steps">
      {lesson.steps.map(({ title, question }, index) => {
        const state = question?.marks ? (replyTo(question, sheet) ? "answered" : "open") : "";
        const label = `${index + 1}: ${title}${state && `, ${state}`}`;
        return (
          <button
            key={index}
            type="button"
            class={state}
            title={label}
            aria-label={label}
            aria-current={index === at}
            onClick={() => taking.goTo(index)}
          >
            {index + 1}
          </button>
        );
      })}
    </nav>
  );
}

function isTried({ chosen }: Workspace, lesson: Lesson): boolean {
  return chosen("draft")?.lesson.id === lesson.id && chosen("draft")?.open === true;
}

/** Opens the editor at the step on screen, with the page as that step has it. */
function toEditor(workspace: Workspace, lesson: Lesson): void {
  const { act, chosen, taking } = workspace;
  const at = chosen("lesson")?.step ?? 0;
  const edits = [
    writeLesson(isTried(workspace, lesson) ? undefined : lesson),
    turnToStep(at, taking.atHand(lesson.steps[at]?.setup)),
  ];
  // They are one step to undo.
  for (const edit of edits) act({ ...edit, merge: edits });
}

/** Only on the author's own copy. */
function ForAuthor({ lesson }: { lesson: Lesson }): JSX.Element | null {
  const workspace = useWorkspace();
  const { chosen, isFree, taking, ui, undo } = workspace;
  const [draft, isMarked] = [chosen("draft")?.lesson, markedSteps(lesson).length > 0];
  if (lesson.copy || chosen("present") || !(isFree("views") || isMarked)) return null;
  const edit = (): void => {
    const replaces = draft?.steps.length && !isTried(workspace, lesson);
    toEditor(workspace, lesson);
    if (replaces)
      ui.inform(`This takes the place of your draft “${draft.title}”.`, { label: "Bring it back", apply: undo });
  };
  return (
    <>
      <button type="button" class="remedy" onClick={edit}>
        Edit
      </button>
      {isMarked && (
        <button type="button" class="remedy" onClick={() => taking.mark([])}>
          Mark answers
        </button>
      )}
    </>
  );
}

export function LessonBar(): JSX.Element | null {
  const workspace = useWorkspace();
  const { act, chosen, keeper, taking } = workspace;
  const [[isRenaming, setRenaming], [isHandingIn, setHandingIn]] = [useState(false), useState(false)];
  const [lesson, step, sheet] = [taking.lesson.value, taking.step.value, taking.sheet.value];
  if (!lesson || !step || !sheet) return null;
  const [at, system, marks] = [chosen("lesson")?.step ?? 0, taking.courseSystem.value, step.question?.marks];
  const [isLast, isHomework] = [at + 1 === lesson.steps.length, markedSteps(lesson).length > 0];
  const asksName = taking.needsName.value || isRenaming;
  const close = (): void => (isTried(workspace, lesson) ? toEditor(workspace, lesson) : act(leaveLesson()));
  const finish = (): void => (isHomework ? setHandingIn(true) : void (system?.handIn() ?? close()));
  return (
    <section class="panel lesson" aria-label="Lesson">
      <header>
        <h2 aria-live="polite">
          <Inline text={asksName ? lesson.title : step.title} />{" "}
          {!asksName && (
            <span class="quiet quiet-weight">
              {lesson.title}, {at + 1} of {lesson.steps.length}
              {isHomework && step.question && ` · ${marks ? marksInWords(marks) : "practice"}`}
            </span>
          )}
        </h2>
        <div class="row">
          <ForAuthor lesson={lesson} />
          {!asksName && (
            <>
              {sheet.name && !system && (
                <button type="button" class="remedy" title="Change the name" onClick={() => setRenaming(true)}>
                  {sheet.name} (not you?)
                </button>
              )}
              {isHomework && <Overview lesson={lesson} sheet={sheet} at={at} />}
              {isHomework && !isLast && (
                <button type="button" onClick={finish}>
                  Hand in
                </button>
              )}
              <button type="button" disabled={at === 0} onClick={() => taking.goTo(at - 1)}>
                Previous
              </button>
              <button type="button" class="primary" onClick={isLast ? finish : () => taking.goTo(at + 1)}>
                {isLast ? (isHomework ? "Hand in" : "Finish") : "Next"}
              </button>
            </>
          )}
          {!lesson.copy && <IconButton icon="close" label="Leave the lesson" onClick={close} />}
        </div>
      </header>
      {asksName ? (
        <NameForm lesson={lesson} onDone={() => setRenaming(false)} />
      ) : (
        <Body key={`${at} ${sheet.name}`} step={step} />
      )}
      {keeper.isRefused.sheet.value && (
        <small>This site does not let the page keep your answers. Save them under Hand in before you leave.</small>
      )}
      {isHandingIn && <HandIn lesson={lesson} sheet={sheet} onClose={() => setHandingIn(false)} />}
    </section>
  );
}
