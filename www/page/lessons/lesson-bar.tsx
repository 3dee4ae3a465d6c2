import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { files } from "../../engine/bridge.ts";
import { playFrom, seek } from "../cluster/player.ts";
import { tell } from "../notice.tsx";
import { IconButton } from "../parts/icon.tsx";
import { chosen, type State, state, update } from "../state.ts";
import type { Step } from "./lesson.ts";
import { lessonOf } from "./library.ts";
import { Markdown } from "./markdown.tsx";

function sceneOf({ scene }: Step): Partial<State> {
  if (scene?.read) scene = { ...scene, read: { ...scene.read, texts: state.peek().read.texts ?? scene.read.texts } };
  if (!scene?.source || !("file" in scene.source) || files.has(scene.source.file)) return scene ?? {};
  tell(`This step is about “${scene.source.name}”, which is not in the lesson. Share → Save lesson can include it.`);
  return {};
}

/** Before a prediction, a run waits at its start, and other views wait as they were. */
export function goTo(lesson: NonNullable<State["lesson"]>): void {
  const step = lessonOf(lesson)?.steps[lesson.step];
  if (!step) return;
  const scene = sceneOf(step);
  const waiting = scene.view === "cluster" ? { ...scene, step: Math.max(0, (scene.step ?? 0) - 1) } : {};
  batch(() => {
    update({ ...(step.answers.length ? waiting : scene), lesson });
    seek(state.peek().step);
  });
}

function reveal(step: Step): void {
  const scene = sceneOf(step);
  if (scene.view === "cluster" && scene.step === null) playFrom(0, scene);
  else update(scene);
}

function Body({ step }: { step: Step }): JSX.Element {
  const [picked, setPicked] = useState<Step["answers"][number]>();
  const rights = step.answers.filter(({ right }) => right).map(({ text }) => text);
  const pick = (answer: Step["answers"][number]): void => {
    setPicked(answer);
    reveal(step);
  };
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
  const current = chosen("lesson");
  const lesson = lessonOf(current);
  const step = current && lesson?.steps[current.step];
  if (!current || !lesson || !step) return null;
  const isLast = current.step + 1 === lesson.steps.length;
  const close = (): void => update({ lesson: null });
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
            onClick={() => goTo({ ...current, step: current.step - 1 })}
          >
            Previous
          </button>
          <button
            type="button"
            class="primary"
            onClick={isLast ? close : () => goTo({ ...current, step: current.step + 1 })}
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
