// Writing a lesson. The page under the editor is the set-up of the step.
import type { JSX } from "preact";
import {
  addStep,
  asSetup,
  closeEditor,
  editStep,
  moveStep,
  removeStep,
  retitle,
  turnToStep,
} from "../../store/actions/draft.ts";
import type { Draft, Lesson, Setup, Step } from "../../store/document.ts";
import { markedSteps } from "../../store/homework.ts";
import { markdownOf } from "../../store/lesson.ts";
import { inLesson, withTextsOnly } from "../../store/own-data.ts";
import { useAsync } from "../../ui/async.ts";
import { download } from "../../ui/download.tsx";
import { fileName } from "../../ui/format.ts";
import { IconButton } from "../../ui/icon.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { settled } from "../../workspace/links.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Missing } from "../lessons/missing.tsx";
import { useIsChanged } from "./changed.ts";
import { checked, givenAway } from "./check.ts";
import { QuestionFields } from "./question-fields.tsx";

/** The user's texts go in only if they ask again. */
function saveMarkdown({ ui }: Workspace, lesson: Lesson): void {
  const save = (which: Lesson): void =>
    void download(ui, `${fileName(lesson.title)}.md`, markdownOf(which), "text/markdown");
  save(withTextsOnly(lesson, []));
  if (inLesson(lesson).some(({ file }) => !file))
    ui.inform("Your texts from Read are left out of it.", {
      label: "Save it with my texts",
      apply: () => save(lesson),
    });
}

async function onScreen(workspace: Workspace): Promise<Setup> {
  workspace.player.pause();
  const now = asSetup(workspace.store.document.peek());
  return { ...now, source: await settled(workspace, now.source).catch(() => now.source) };
}

/** The page can have changed for this step or for the next, and only its author knows which. */
function Changed({ step, at }: { step: Step; at: number }): JSX.Element {
  const workspace = useWorkspace();
  const { act } = workspace;
  return (
    <div class="row changed" role="status">
      <b>The page is not as step {at + 1} has it.</b>
      <button type="button" class="primary" onClick={async () => act(editStep({ setup: await onScreen(workspace) }))}>
        Keep it for step {at + 1}
      </button>
      <AddButton isPrimary />
      {step.setup && (
        <button type="button" onClick={() => act(turnToStep(at, step.setup))}>
          Put it back
        </button>
      )}
    </div>
  );
}

function AddButton({ isPrimary }: { isPrimary: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const add = async (): Promise<void> => workspace.act(addStep(await onScreen(workspace)));
  return (
    <button type="button" class={isPrimary ? "primary" : ""} onClick={add}>
      Add as a step
    </button>
  );
}

function Key({ lesson, step }: { lesson: Lesson; step: Step }): JSX.Element {
  const { engine } = useWorkspace();
  const { question, setup } = step;
  const { value, error } = useAsync(() => question && checked(engine, { ...step, question }), [question, setup]);
  return (
    <p class={error ? "trouble" : "quiet"} role="status">
      {error?.message ?? (value ?? "") + givenAway(lesson, step)}
    </p>
  );
}

function StepFields({ draft, step, isChanged }: { draft: Draft; step: Step; isChanged: boolean }): JSX.Element {
  const { act, taking } = useWorkspace();
  const at = draft.step;
  const field = (key: "title" | "text" | "after", label: string, placeholder = label): object => ({
    "aria-label": label,
    placeholder,
    value: step[key],
    onInput: (event: Event) => act(editStep({ [key]: (event.target as HTMLInputElement).value }, `${key} ${at}`)),
  });
  const { marks, kind } = step.question ?? {};
  return (
    <div class="step-fields">
      <div class="stack">
        <div class="teach">
          <input type="text" {...field("title", "Step title")} />
          <IconButton icon="back" label="Move the step earlier" disabled={at === 0} onClick={() => act(moveStep(-1))} />
          <IconButton
            icon="forward"
            label="Move the step later"
            disabled={at + 1 === draft.lesson.steps.length}
            onClick={() => act(moveStep(1))}
          />
          <button type="button" onClick={() => act(removeStep())}>
            Remove
          </button>
        </div>
        <textarea
          rows={3}
          {...field("text", "Step text", "What to read and do, and the question. Markdown and $formulas$ work.")}
        />
        {!isChanged && taking.atHand(step.setup) && <small>The page below is this step's set-up.</small>}
        <Missing source={step.setup?.source} onFound={() => act(turnToStep(at, step.setup))} />
      </div>
      <div class="stack">
        <QuestionFields
          question={step.question}
          onChange={(question, typed) => act(editStep({ question }, typed && `${typed} ${at}`))}
        />
        {kind && (!marks || kind === "text") && (
          <textarea rows={1} {...field("after", marks ? "Notes for marking" : "Shown after the answer")} />
        )}
        {!isChanged && <Key lesson={draft.lesson} step={step} />}
      </div>
    </div>
  );
}

/** It gives way while its lesson is being tried, and comes back afterwards. */
export function LessonEditor(): JSX.Element | null {
  const workspace = useWorkspace();
  const { act, chosen, taking, ui } = workspace;
  const [draft, isChanged] = [chosen("draft"), useIsChanged()];
  if (!draft?.open || chosen("lesson")) return null;
  const { lesson } = draft;
  const [step, isEmpty] = [lesson.steps[draft.step], !lesson.steps.length];
  const close = (): void => {
    act(closeEditor());
    ui.inform("Your draft is kept under Lessons.");
  };
  return (
    <section class="panel lesson editor" aria-label="Lesson editor">
      <header>
        <input
          type="text"
          aria-label="Lesson title"
          placeholder="Lesson title"
          value={lesson.title}
          onInput={(event) => act(retitle(event.currentTarget.value))}
        />
        <nav class="chips" aria-label="Steps">
          {lesson.steps.map(({ title, question, setup }, index) => (
            <button
              key={index}
              type="button"
              class={question?.marks ? "open" : ""}
              title={title}
              aria-label={`Step ${index + 1}`}
              aria-current={index === draft.step}
              onClick={() => act(turnToStep(index, taking.atHand(setup)))}
            >
              {index + 1}
            </button>
          ))}
        </nav>
        {!isChanged && <AddButton isPrimary={isEmpty} />}
        <div class="row actions">
          {markedSteps(lesson).length > 0 && (
            <button type="button" onClick={() => taking.mark([])}>
              Mark answers
            </button>
          )}
          <button type="button" disabled={isEmpty} onClick={() => saveMarkdown(workspace, lesson)}>
            Save Markdown
          </button>
          <button
            type="button"
            disabled={isEmpty}
            onClick={() => taking.start({ markdown: markdownOf(lesson), step: draft.step })}
          >
            Try it
          </button>
          <IconButton icon="close" label="Close the editor" onClick={close} />
        </div>
      </header>
      {step ? (
        <>
          <StepFields draft={draft} step={step} isChanged={isChanged} />
          {isChanged && <Changed step={step} at={draft.step} />}
        </>
      ) : (
        <p>Set the page up as students should see it, and add that as a step. Share saves the lesson for them.</p>
      )}
    </section>
  );
}
