// Who is answering, and handing in.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Lesson, same } from "../../store/document.ts";
import { handInFile, handInFrom } from "../../store/hand-in.ts";
import { markedSteps } from "../../store/homework.ts";
import { replyTo, type Sheet } from "../../store/questions.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.tsx";
import { FileButton } from "../../ui/fields.tsx";
import { fileName } from "../../ui/format.ts";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { Markdown } from "./markdown.tsx";

const LONGEST_NAME = 80;

export async function openAnswers({ taking, ui }: Workspace, file: File): Promise<void> {
  try {
    const { lesson, name, formerName, answers } = handInFrom(await file.slice(0, 2 ** 24).text());
    if (!same(lesson, taking.sheet.peek()?.lesson)) throw new Error(`It is for another lesson, “${lesson.title}”.`);
    taking.resume({ lesson, name, formerName, answers });
  } catch (error) {
    ui.warn(`“${file.name}”: ${(error as Error).message}`);
  }
}

export function NameForm({ lesson, onDone }: { lesson: Lesson; onDone: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const [old, [name, setName]] = [workspace.taking.sheet.value?.name, useState("")];
  const sign = (corrected: boolean): void => {
    if (!name.trim()) return;
    workspace.taking.sign(name, corrected);
    onDone();
  };
  const isSeeded = lesson.steps.some(({ question }) => question?.ownSeed);
  return (
    <div class="stack">
      <Markdown text={lesson.summary} />
      <div class="row">
        <input
          type="text"
          class="name"
          aria-label="Your name"
          placeholder="Your full name"
          maxLength={LONGEST_NAME}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !old && sign(false)}
        />
        <button type="button" class={old ? "" : "primary"} disabled={!name.trim()} onClick={() => sign(false)}>
          {old ? "Start as another student" : "Start"}
        </button>
        {old && (
          <button type="button" disabled={!name.trim()} onClick={() => sign(true)}>
            Correct my name
          </button>
        )}
        {old && (
          <button type="button" onClick={onDone}>
            Go on as {old}
          </button>
        )}
        <FileButton
          label="Go on from saved answers"
          onFiles={([file]) => file && openAnswers(workspace, file).then(onDone)}
        />
      </div>
      {isSeeded && (
        <small>
          Your name gives you a seed of your own, so some answers differ from other students'.
          {old && " With another spelling, those must be given again."}
        </small>
      )}
    </div>
  );
}

export function HandIn({ lesson, sheet, onClose }: { lesson: Lesson; sheet: Sheet; onClose: () => void }): JSX.Element {
  const { taking, ui } = useWorkspace();
  const [system, marked] = [taking.courseSystem.value, markedSteps(lesson)];
  const open = marked.filter(({ question }) => !replyTo(question, sheet));
  const [file, setFile] = useState<string>();
  const save = (): void => {
    const name = `${fileName(lesson.title)}-${fileName(sheet.name)}.json`;
    void download(ui, name, handInFile(sheet, new Date()), "application/json");
    setFile(name);
  };
  const goTo = (index: number): void => {
    taking.goTo(index);
    onClose();
  };
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <p>
        {sheet.name}, you have answered {marked.length - open.length} of {counted(marked.length, "marked question")}.
      </p>
      {open.length > 0 && !sheet.isFinal && (
        <div class="row">
          Still open:
          {open.map((step) => (
            <button key={step.number} type="button" class="small" onClick={() => goTo(step.number - 1)}>
              {step.title}
            </button>
          ))}
        </div>
      )}
      <div class="row">
        {system && !sheet.isFinal && (
          <button type="button" class="primary" onClick={() => system.handIn()}>
            Send to the course system
          </button>
        )}
        <button type="button" class={system ? "" : "primary"} onClick={save}>
          Save my answers
        </button>
      </div>
      <p role="status">
        {system
          ? sheet.isFinal
            ? "The course system has your score."
            : "Once they are sent, your answers cannot be changed."
          : `Nothing is sent from this page. Hand in ${file ? `“${file}”` : "the saved file"} as your lecturer has asked.`}
      </p>
    </Dialog>
  );
}
