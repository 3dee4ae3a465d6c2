import type { JSX } from "preact";
import { addStep, editDraft } from "../../store/actions/course.ts";
import type { Draft } from "../../store/document.ts";
import { parseLesson } from "../../store/lesson.ts";
import { download } from "../../ui/download.tsx";
import { IconButton } from "../../ui/icon.tsx";
import { Folder } from "../../ui/panel.tsx";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { settled } from "../../workspace/links.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { goTo } from "./lesson-bar.tsx";

export function startLesson(workspace: Workspace, markdown: string): void {
  try {
    parseLesson(markdown);
    goTo(workspace, { markdown, step: 0 });
  } catch (error) {
    workspace.ui.warn(`This lesson cannot be opened: ${(error as Error).message}.`);
  }
}

export function titleOf(markdown: string): string {
  return markdown.match(/^# (.*)/)?.[1] ?? "";
}

/** It gives way while its lesson is being tried, and comes back afterwards. */
export function LessonEditor(): JSX.Element | null {
  const workspace = useWorkspace();
  const { act, chosen, store, ui } = workspace;
  const { markdown: draft, step, open } = chosen("draft") ?? {};
  if (draft === undefined || !step || !open || chosen("lesson")) return null;
  const field = (key: keyof Draft["step"], label: string): object => ({
    "aria-label": label,
    placeholder: label,
    value: step[key],
    onInput: (event: Event) =>
      act(editDraft({ step: { ...step, [key]: (event.target as HTMLInputElement).value } }, key)),
  });
  const add = async (): Promise<void> => {
    const now = store.document.peek();
    act(addStep({ ...now, source: await settled(workspace, now.source).catch(() => now.source) }));
  };
  const close = (): void => {
    act(editDraft({ open: false }));
    ui.inform("Your draft is kept under Lessons.");
  };
  const setTitle = (title: string): void =>
    act(editDraft({ markdown: `# ${title}\n${draft.replace(/^# .*\n/, "")}` }, "lesson title"));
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
            value={titleOf(draft)}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
          <button
            type="button"
            title="While it is open, Share saves it as one file for students."
            onClick={() => startLesson(workspace, draft)}
          >
            Try and share
          </button>
          <button type="button" onClick={() => download(ui, "lesson.md", draft, "text/markdown")}>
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
      <Folder title="Edit the Markdown">
        <textarea
          rows={8}
          aria-label="Lesson Markdown"
          value={draft}
          onInput={(event) => act(editDraft({ markdown: event.currentTarget.value }, "markdown"))}
        />
      </Folder>
    </section>
  );
}
