import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { deleteDraft, writeLesson } from "../../store/actions/draft.ts";
import { parseLesson } from "../../store/lesson.ts";
import { randomId } from "../../store/vault.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { FileButton } from "../../ui/fields.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { lessonOf, SHIPPED } from "../../workspace/library.ts";
import type { Workspace } from "../../workspace/workspace.ts";

function startLesson({ taking, ui }: Workspace, markdown: string): void {
  try {
    parseLesson(markdown);
    taking.start({ markdown, step: 0 });
  } catch (error) {
    ui.warn(`This lesson cannot be opened: ${(error as Error).message}.`);
  }
}

function LessonList({ onClose }: { onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const { act, chosen, ui, undo } = workspace;
  const [draft, { given }] = [chosen("draft"), workspace.taking];
  const closing = (action: () => void): void => {
    action();
    onClose();
  };
  const discard = (): void => {
    act(deleteDraft());
    ui.inform("The draft is deleted.", { label: "Bring it back", apply: undo });
  };
  return (
    <Dialog title="Lessons" onClose={onClose}>
      <ul class="lessons">
        {[...(given ? [{ markdown: given }] : []), ...Object.keys(SHIPPED).map((name) => ({ name }))].map(
          (which, index) => {
            const { title, summary } = lessonOf(which) ?? {};
            return (
              <li key={index}>
                <button type="button" onClick={() => closing(() => workspace.taking.start({ ...which, step: 0 }))}>
                  <b>{title}</b>
                  <small>{summary}</small>
                </button>
              </li>
            );
          },
        )}
      </ul>
      <div class="row fill">
        <button
          type="button"
          onClick={() =>
            closing(() =>
              act(writeLesson(draft ? undefined : { id: randomId(), title: "My lesson", summary: "", steps: [] })),
            )
          }
        >
          {draft ? `Go on writing “${draft.lesson.title}”` : "Write a lesson"}
        </button>
        {draft && (
          <button type="button" onClick={discard}>
            Delete the draft
          </button>
        )}
        <FileButton
          label="Open a lesson"
          accept=".md,.txt"
          onFiles={([file]) => file?.text().then((markdown) => closing(() => startLesson(workspace, markdown)))}
        />
      </div>
    </Dialog>
  );
}

export function LessonsButton(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Lessons
      </button>
      {open && <LessonList onClose={() => setOpen(false)} />}
    </>
  );
}
