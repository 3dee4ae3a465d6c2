// A lesson's questions, and a student's answers. As in the document, the defaults are part of the format.
import * as v from "valibot";
import type { Measure } from "../wasm.ts";
import { Changes, Count, Finite, RunOptions } from "./schemas.ts";

export const LONGEST_TEXT = 500;

/** Each measure's name, and a tolerance that forgives the page's rounding. */
export const MEASURES: Record<Measure, { label: string; tolerance: number; percent?: boolean }> = {
  clusters: { label: "the number of clusters", tolerance: 0 },
  noise: { label: "the number of rows in no cluster", tolerance: 0 },
  largest: { label: "the size of the largest cluster", tolerance: 0 },
  smallest: { label: "the size of the smallest cluster", tolerance: 0 },
  steps: { label: "the number of steps", tolerance: 0 },
  error: { label: "the error (for k-means, SSE)", tolerance: 1, percent: true },
  silhouette: { label: "the silhouette", tolerance: 0.01 },
  ari: { label: "ARI", tolerance: 0.01 },
  nmi: { label: "NMI", tolerance: 0.01 },
  purity: { label: "purity in %", tolerance: 0.5 },
};

const Amount = v.pipe(Finite, v.minValue(0));
const Measured = v.optional(v.picklist(Object.keys(MEASURES) as Measure[]));

/** `waits` says whether the result is held back until the question is answered. */
function asking<const Kind extends string>(kind: Kind, waits: boolean) {
  return {
    kind: v.literal(kind),
    id: v.string(),
    /** 0 for practice. */
    marks: v.optional(Amount, 0),
    waits: v.optional(v.boolean(), waits),
    /** The run's step at which it waits, if not the usual one. */
    from: v.optional(Count),
    ownSeed: v.optional(v.boolean(), false),
  };
}

export const Question = v.variant("kind", [
  v.object({
    ...asking("choice", true),
    choices: v.optional(v.array(v.object({ text: v.string(), right: v.optional(v.boolean(), false) })), []),
  }),
  v.object({
    ...asking("number", false),
    /** The key is this measure of the step's run or, without one, the `value`. */
    measure: Measured,
    value: v.optional(Finite),
    tolerance: v.optional(Amount, 0),
    /** Whether the tolerance is in percent of the key. */
    percent: v.optional(v.boolean(), false),
  }),
  v.object(asking("text", false)),
  v.object({
    ...asking("click", true),
    centre: v.optional(v.pipe(Count, v.minValue(1)), 1),
    /** In percent of the map. */
    tolerance: v.optional(Amount, 5),
  }),
  v.object({
    ...asking("goal", false),
    measure: Measured,
    relation: v.optional(v.picklist(["above", "below", "exactly"]), "above"),
    value: v.optional(Finite),
    anyMethod: v.optional(v.boolean(), false),
  }),
]);
export type Question = v.InferOutput<typeof Question>;

const Reply = v.variant("kind", [
  v.object({ kind: v.picklist(["choice", "text"]), text: v.string() }),
  v.object({ kind: v.literal("number"), value: Finite }),
  /** What the map's axes read there. */
  v.object({ kind: v.literal("click"), at: v.tuple([Finite, Finite]) }),
  v.object({ kind: v.literal("goal"), options: RunOptions, changes: Changes }),
  /** A lecturer showed the answer without giving one. */
  v.object({ kind: v.literal("shown") }),
]);
/** One answer. */
export type Reply = v.InferOutput<typeof Reply>;

/** One student's answers to one lesson, by the questions' ids. */
export const Sheet = v.object({
  lesson: v.object({ id: v.string(), title: v.string() }),
  name: v.string(),
  /** What the name was before it was first corrected. */
  formerName: v.optional(v.string()),
  answers: v.record(v.string(), Reply),
  /** Once a course system has the score. */
  isFinal: v.optional(v.boolean()),
});
export type Sheet = v.InferOutput<typeof Sheet>;

/** None if the question has since become one of another kind. */
export function replyTo(question: Question | undefined, { answers }: Sheet): Reply | undefined {
  const reply = question && answers[question.id];
  return reply?.kind === question?.kind || reply?.kind === "shown" ? reply : undefined;
}

/** A name without what people type differently from day to day. */
export function plainName(name: string): string {
  return name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}

export function isNamed(name: string): (sheet: Sheet) => boolean {
  return (sheet) => plainName(sheet.name) === plainName(name);
}

export function withoutKey(question: Question): Question {
  const { kind, id, marks, waits, from, ownSeed } = question;
  const shown = {
    ...(question.kind === "choice" && { choices: question.choices.map(({ text }) => ({ text })) }),
    ...(question.kind === "click" && { centre: question.centre }),
    ...(question.kind === "goal" && { anyMethod: question.anyMethod }),
  };
  return v.parse(Question, { kind, id, marks, waits, from, ownSeed, ...shown });
}
