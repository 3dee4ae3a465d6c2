import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../parts/dialog.tsx";
import { FileButton } from "../parts/fields.tsx";
import { state, update } from "../state.ts";
import { startLesson } from "./editor.tsx";
import { parseLesson } from "./lesson.ts";
import { goTo } from "./lesson-bar.tsx";
import { SHIPPED } from "./library.ts";

function Shelf({ onClose }: { onClose: () => void }): JSX.Element {
  const closing = (act: () => void): void => {
    act();
    onClose();
  };
  const write = (): void =>
    update({ draft: state.peek().draft ?? state.peek().lesson?.markdown ?? "# My lesson\n", lesson: null });
  return (
    <Dialog title="Lessons" onClose={onClose}>
      <ul class="lessons">
        {Object.entries(SHIPPED).map(([name, markdown]) => {
          const { title, summary } = parseLesson(markdown);
          return (
            <li key={name}>
              <button type="button" onClick={() => closing(() => goTo({ name, step: 0 }))}>
                <b>{title}</b>
                <small>{summary}</small>
              </button>
            </li>
          );
        })}
      </ul>
      <div class="row fill">
        <button type="button" onClick={() => closing(write)}>
          Write a lesson
        </button>
        <FileButton
          label="Open a lesson"
          accept=".md,.txt"
          onFiles={([file]) => file?.text().then((markdown) => closing(() => startLesson(markdown)))}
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
      {open && <Shelf onClose={() => setOpen(false)} />}
    </>
  );
}
