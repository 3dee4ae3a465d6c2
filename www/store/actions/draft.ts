// Writing a lesson.
import * as v from "valibot";
import { type Doc, Draft, type Lesson, Setup, Step } from "../document.ts";
import type { Edit } from "../store.ts";
import { setUp } from "./course.ts";

function revising(name: string, revise: (draft: Draft) => Partial<Draft>, merge?: unknown): Edit {
  return { name, merge, apply: ({ draft }) => ({ draft: draft && { ...draft, ...revise(draft) } }) };
}

function withSteps({ lesson }: Draft, steps: Step[], step: number): Partial<Draft> {
  return { lesson: { ...lesson, steps }, step: Math.max(0, Math.min(step, steps.length - 1)) };
}

/** The page as a step would show it. Texts belong to it only where they are on screen. */
export function asSetup(state: Setup): Setup {
  const showsTexts = state.view === "read" && state.read.open === "texts";
  return v.parse(Setup, { ...state, read: { ...state.read, texts: showsTexts ? state.read.texts : null } });
}

/** Opens the editor on a `lesson`, which takes the draft's place, or else on the draft. */
export function writeLesson(lesson?: Lesson): Edit {
  const apply = ({ draft, sharing, parts }: Doc): Partial<Doc> => ({
    draft: lesson
      ? v.parse(Draft, { lesson, sharing: { parts: sharing.parts ?? parts } })
      : draft && { ...draft, open: true },
    lesson: null,
  });
  return { name: "open the editor", apply };
}

export function closeEditor(): Edit {
  return revising("close the editor", () => ({ open: false }));
}

export function retitle(title: string): Edit {
  return revising("edit the lesson", ({ lesson }) => ({ lesson: { ...lesson, title } }), "lesson title");
}

/** Typing on in one `field` is one step. */
export function editStep(change: Partial<Step>, field?: string): Edit {
  const revise = (draft: Draft): Partial<Draft> => {
    const steps = draft.lesson.steps.map((step, index) => (index === draft.step ? { ...step, ...change } : step));
    return withSteps(draft, steps, draft.step);
  };
  return revising("edit the step", revise, field);
}

/** After the one that is being edited. */
export function addStep(setup: Setup): Edit {
  return revising("add a step", (draft) =>
    withSteps(draft, draft.lesson.steps.toSpliced(draft.step + 1, 0, v.parse(Step, { setup })), draft.step + 1),
  );
}

export function moveStep(by: number): Edit {
  return revising("move the step", (draft) => {
    const [{ steps }, to] = [draft.lesson, Math.max(0, draft.step + by)];
    const moved = steps.slice(draft.step, draft.step + 1);
    return withSteps(draft, steps.toSpliced(draft.step, 1).toSpliced(to, 0, ...moved), to);
  });
}

export function removeStep(): Edit {
  return revising("remove the step", (draft) =>
    withSteps(draft, draft.lesson.steps.toSpliced(draft.step, 1), draft.step - 1),
  );
}

/** Edits another step, with the page set up as it says. */
export function turnToStep(step: number, setup?: Setup): Edit {
  const apply = (document: Doc): Partial<Doc> => ({
    ...setUp(setup, document),
    draft: document.draft && { ...document.draft, step },
  });
  return { name: "go to a step of the draft", apply };
}

export function deleteDraft(): Edit {
  return { name: "delete the draft", apply: () => ({ draft: null }) };
}

/** Takes up what another tab has written, without opening or closing the editor here. */
export function adoptDraft(stored: Draft | null): Edit {
  return { apply: ({ draft }) => ({ draft: stored && { ...stored, open: draft?.open ?? false } }) };
}
