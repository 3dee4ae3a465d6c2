import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../format.ts";
import { tell } from "../notice.tsx";
import { download } from "../parts/download.tsx";
import { IconButton } from "../parts/icon.tsx";
import { Folder } from "../parts/panel.tsx";
import { settled } from "../share/settled.ts";
import { chosen, state, update } from "../state.ts";
import { type NewStep, parseLesson, stepMarkdown } from "./lesson.ts";
import { goTo } from "./lesson-bar.tsx";

const BLANK: NewStep = { title: "", text: "", question: "", right: "", wrong: "" };

export function startLesson(markdown: string): void {
  try {
    parseLesson(markdown);
    goTo({ markdown, step: 0 });
  } catch (error) {
    tell(`This lesson cannot be opened: ${(error as Error).message}.`);
  }
}

/** It gives way while its lesson is being tried, and comes back afterwards. */
export function LessonEditor(): JSX.Element | null {
  const draft = chosen("draft");
  const [step, setStep] = useState(BLANK);
  if (draft === null || chosen("lesson")) return null;
  const field = (key: keyof NewStep, label: string): object => ({
    "aria-label": label,
    placeholder: label,
    value: step[key],
    onInput: (event: Event) => setStep({ ...step, [key]: (event.target as HTMLInputElement).value }),
  });
  const add = async (): Promise<void> => {
    const now = state.peek();
    setStep(BLANK);
    const source = await settled(now.source).catch(() => now.source);
    update({ draft: (state.peek().draft ?? draft) + stepMarkdown(step, { ...now, source }) });
  };
  const close = (): void => {
    update({ draft: null });
    tell("The lesson that you were writing is closed.", { label: "Go on writing", apply: () => update({ draft }) });
  };
  const setTitle = (title: string): void => update({ draft: `# ${title}\n${draft.replace(/^# .*\n/, "")}` });
  return (
    <section class="panel lesson" aria-label="Lesson editor">
      <header>
        <h2>
          Write a lesson{" "}
          <span class="quiet quiet-weight">
            {counted(draft.match(/^## /gm)?.length ?? 0, "step")}. Set the page up as students should see it, and add
            that as a step.
          </span>
        </h2>
        <div class="row">
          <input
            type="text"
            aria-label="Lesson title"
            value={draft.match(/^# (.*)/)?.[1]}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
          <button
            type="button"
            title="While it is open, Share saves it as one file for students."
            onClick={() => startLesson(draft)}
          >
            Try and share
          </button>
          <button type="button" onClick={() => download("lesson.md", draft, "text/markdown")}>
            Save Markdown
          </button>
          <IconButton icon="close" label="Close the editor" onClick={close} />
        </div>
      </header>
      <div class="new-step">
        <input type="text" {...field("title", "Step title")} />
        <input type="text" {...field("question", "A question to predict (optional)")} />
        <input type="text" {...field("right", "The right answer")} />
        <textarea {...field("text", "What to read and do, in Markdown")} />
        <textarea {...field("wrong", "Wrong answers, one on each line")} />
        <button type="button" class="primary" onClick={add}>
          Add as a step
        </button>
      </div>
      <Folder title="Edit the Markdown" local>
        <textarea
          rows={8}
          aria-label="Lesson Markdown"
          value={draft}
          onInput={(event) => update({ draft: event.currentTarget.value })}
        />
      </Folder>
    </section>
  );
}
