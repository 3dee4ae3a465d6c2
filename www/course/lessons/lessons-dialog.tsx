import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { deleteDraft, writeLesson } from "../../store/actions/course.ts";
import { parseLesson } from "../../store/lesson.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { FileButton } from "../../ui/fields.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { startLesson, titleOf } from "./editor.tsx";
import { goTo } from "./lesson-bar.tsx";
import { SHIPPED } from "./library.ts";

function LessonList({ onClose }: { onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const { act, chosen, ui, undo } = workspace;
  const draft = chosen("draft");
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
        {Object.entries(SHIPPED).map(([name, markdown]) => {
          const { title, summary } = parseLesson(markdown);
          return (
            <li key={name}>
              <button type="button" onClick={() => closing(() => goTo(workspace, { name, step: 0 }))}>
                <b>{title}</b>
                <small>{summary}</small>
              </button>
            </li>
          );
        })}
      </ul>
      <div class="row fill">
        <button type="button" onClick={() => closing(() => act(writeLesson()))}>
          {draft ? `Go on writing “${titleOf(draft.markdown)}”` : "Write a lesson"}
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
