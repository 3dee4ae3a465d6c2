// Links, and taking and sharing lessons.
import * as v from "valibot";
import { type Doc, type Setup, Shared } from "../document.ts";
import type { Reply, Sheet } from "../questions.ts";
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
export function setUp(setup: Setup | undefined, { read, nib, names, source }: Doc): Partial<Doc> {
  if (!setup) return {};
  const texts = read.texts ?? setup.read.texts;
  return {
    ...setup,
    names: setup.names.length || setup.source.name !== source.name ? setup.names : names,
    read: { ...setup.read, texts },
    nib: setup.cells.length ? "cells" : setup.strokes.length ? "ink" : nib,
  };
}

export function goToStep(lesson: NonNullable<Doc["lesson"]>, sheet: Sheet, setup?: Setup): Edit {
  return { name: "go to a step of the lesson", apply: (document) => ({ ...setUp(setup, document), lesson, sheet }) };
}

/** Gives or takes back an answer. With a `setup` the page shows that, and a run plays on to its end. Typing on is one step. */
export function answer(sheet: Sheet, id: string, reply?: Reply, setup?: Setup): Edit {
  const plays = setup?.view === "cluster" && setup.step === null;
  const { [id]: _, ...others } = sheet.answers;
  const apply = (document: Doc): Partial<Doc> => ({
    ...setUp(plays ? { ...setup, step: document.step ?? 0 } : setup, document),
    sheet: { ...sheet, answers: reply ? { ...others, [id]: reply } : others },
  });
  return { name: "answer", merge: reply?.kind === "text" || reply?.kind === "number" ? id : undefined, plays, apply };
}

/** Takes up answers that were given before, or in another tab. */
export function adoptSheet(sheet: Sheet, setup?: Setup): Edit {
  return { apply: (document) => ({ ...setUp(setup, document), sheet }) };
}

export function leaveLesson(): Edit {
  return { name: "leave the lesson", apply: () => ({ lesson: null }) };
}

export function setSharing(change: Partial<Doc["sharing"]>): Edit {
  const apply = ({ sharing, draft }: Doc): Partial<Doc> => ({
    sharing: { ...sharing, ...change },
    draft: draft && change.parts ? { ...draft, sharing: { parts: change.parts } } : draft,
  });
  return { apply };
}
