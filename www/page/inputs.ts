// What the whole page listens to.

import { effect } from "@preact/signals";
import { openAnswers } from "../course/lessons/student.tsx";
import { setPresenting } from "../store/actions/view.ts";
import { clickerOf } from "../ui/clicker.ts";
import type { Workspace } from "../workspace/workspace.ts";

export function acceptDrops(workspace: Workspace): void {
  const { opening, taking } = workspace;
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isForAField = event.target instanceof Element && event.target.matches("input, textarea");
    if (!isForAField && text.trim().includes("\n")) void opening.table(new File([text], "Pasted cells"));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const [file] = files;
    if (!file) return;
    event.preventDefault();
    const mayBeAnswers = files.length > 1 || /\.(json|zip)$/i.test(file.name);
    if (
      taking.toMark.peek() ||
      (mayBeAnswers && taking.markable.peek() && (workspace.chosen("lesson") || workspace.chosen("draft")?.open))
    )
      taking.mark(files);
    else if (/\.json$/i.test(file.name) && taking.lesson.peek()?.copy) void openAnswers(workspace, file);
    else void (file.type.startsWith("image/") ? opening.picture(file) : opening.table(file));
  });
}

/** A field undoes its own typing. A number that has been entered is the document's. */
function isBeingTyped(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement && target.type === "number") return target.value !== target.dataset.shown;
  return target instanceof Element && target.matches("input[type=text], textarea");
}

export function acceptUndoKeys({ undo, redo }: Workspace): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // On a keyboard without Latin letters, the key's place counts.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
    const action = { z: event.shiftKey ? redo : undo, y: event.ctrlKey ? redo : undefined }[letter];
    if (!action || isBeingTyped(event.target) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  });
}

export function followPresenting({ act, chosen, isDrawerOpen, player }: Workspace): void {
  effect(() => {
    document.documentElement.classList.toggle("presenting", chosen("present"));
    isDrawerOpen.value = false;
  });
  addEventListener("keydown", (event) => {
    if (!chosen("present") || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") act(setPresenting(false));
    // In a lesson, its bar takes the clicker.
    const direction = clickerOf(event);
    if (!direction || chosen("lesson") || chosen("view") !== "cluster" || chosen("parts").timeline) return;
    event.preventDefault();
    player.go(direction);
  });
}
