// Links, lessons, and writing and sharing them.
import * as v from "valibot";
import { type Doc, Draft, type Setup, Shared } from "../document.ts";
import { stepMarkdown } from "../lesson.ts";
import type { Edit } from "../store.ts";

/** The user's texts stay, unless others come in their place. */
export function openLink(state: Shared, name = "open a link"): Edit {
  const apply = ({ read }: Doc): Partial<Doc> => ({
    ...v.parse(Shared, state),
    read: { ...state.read, texts: state.read.texts ?? read.texts },
  });
  return { name, apply };
}

/** The user's texts stay, as do their names for clusters of the same data. The pad gets the tool that adds to what is on it. */
function setUp(setup: Setup | undefined, { read, nib, names, source }: Doc): Partial<Doc> {
  if (!setup) return {};
  const texts = read.texts ?? setup.read.texts;
  return {
    ...setup,
    names: setup.names.length || setup.source.name !== source.name ? setup.names : names,
    read: { ...setup.read, texts },
    nib: setup.cells.length ? "cells" : setup.strokes.length ? "ink" : nib,
  };
}

export function goToStep(lesson: NonNullable<Doc["lesson"]>, setup?: Setup): Edit {
  return { name: "go to a step of the lesson", apply: (document) => ({ ...setUp(setup, document), lesson }) };
}

/** Shows what a question asked to predict. */
export function reveal(setup: Setup): Edit {
  const plays = setup.view === "cluster" && setup.step === null;
  return {
    name: "show the answer",
    plays,
    apply: (document) => setUp(plays ? { ...setup, step: 0 } : setup, document),
  };
}

export function leaveLesson(): Edit {
  return { name: "leave the lesson", apply: () => ({ lesson: null }) };
}

/** Opens the editor on the draft, or else on the lesson that is being taken. */
export function writeLesson(): Edit {
  const apply = ({ draft, lesson, sharing }: Doc): Partial<Doc> => ({
    draft: draft
      ? { ...draft, open: true }
      : v.parse(Draft, { markdown: lesson?.markdown ?? "# My lesson\n", sharing }),
    lesson: null,
  });
  return { name: "open the editor", apply };
}

/** Typing on in one `field` is one step. */
export function editDraft(change: Partial<Draft>, field?: string): Edit {
  return { name: "edit the lesson", merge: field, apply: ({ draft }) => ({ draft: draft && { ...draft, ...change } }) };
}

export function addStep(setup: Setup): Edit {
  const apply = ({ draft }: Doc): Partial<Doc> => ({
    draft: draft && v.parse(Draft, { ...draft, markdown: draft.markdown + stepMarkdown(draft.step, setup), step: {} }),
  });
  return { name: "add a step", apply };
}

export function deleteDraft(): Edit {
  return { name: "delete the draft", apply: () => ({ draft: null }) };
}

/** Takes up what another tab has written, without opening or closing the editor here. */
export function adoptDraft(stored: Draft | null): Edit {
  return { apply: ({ draft }) => ({ draft: stored && { ...stored, open: draft?.open ?? false } }) };
}

export function setSharing(change: Partial<Doc["sharing"]>): Edit {
  const apply = ({ sharing, draft }: Doc): Partial<Doc> => ({
    sharing: { ...sharing, ...change },
    draft: draft && v.parse(Draft, { ...draft, sharing: { ...draft.sharing, ...change } }),
  });
  return { apply };
}
