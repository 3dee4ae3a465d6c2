// How a lesson's steps look to one student.
import { checksum } from "../wasm.ts";
import { type Lesson, type Moment, type Setup, type Step, same, showsResult, stepAndPart } from "./document.ts";
import { plainName, type Question, type Reply, replyTo, type Sheet, withoutKey } from "./questions.ts";

const SEEDS = 1_000_000;

export type Asking = Step & { question: Question };

/** With its number among all steps, from 1. */
export type MarkedStep = Asking & { number: number };

export function markedSteps({ steps }: Lesson): MarkedStep[] {
  return steps.flatMap(({ question, ...step }, index) =>
    question?.marks ? { ...step, question, number: index + 1 } : [],
  );
}

export function asksForName({ steps }: Lesson): boolean {
  return steps.some(({ question }) => question?.marks || question?.ownSeed);
}

/** Without the keys to the marked questions, and the texts that would follow them. */
export function studentCopy(lesson: Lesson): Lesson {
  const strip = (step: Step): Step =>
    step.question?.marks ? { ...step, question: withoutKey(step.question), after: "" } : step;
  return { ...lesson, copy: "student", steps: lesson.steps.map(strip) };
}

export function emptySheet({ id, title }: Lesson, name = ""): Sheet {
  return { lesson: { id, title }, name, answers: {} };
}

/** The step's set-up for the student with this `name`. */
export function setupFor({ setup, question }: Step, name: string): Setup | undefined {
  if (!setup || !question?.ownSeed || !name) return setup;
  return { ...setup, options: { ...setup.options, seed: checksum(plainName(name)) % SEEDS } };
}

/** A marked question never shows its result. */
export function isWaiting(question: Question | undefined, sheet: Sheet): boolean {
  return !!question?.waits && (question.marks > 0 || !replyTo(question, sheet));
}

/** Where a run waits for a prediction of this `moment`. */
export function before(moment: Moment, question?: Question): Moment {
  const [step = 0, part] = stepAndPart(moment);
  if (question?.from !== undefined) return question.from;
  return part ? [step, part - 1] : Math.max(0, step - 1);
}

/** What a step shows, given the answers so far. One without a set-up shows that of the last that has one. */
export function arrival({ steps }: Lesson, index: number, sheet: Sheet): Setup | undefined {
  const step = steps.slice(0, index + 1).findLast(({ setup }) => setup);
  const [setup, reply] = [step && setupFor(step, sheet.name), replyTo(step?.question, sheet)];
  if (setup && reply?.kind === "goal") return { ...setup, options: reply.options, changes: reply.changes, step: null };
  if (!setup || !isWaiting(step?.question, sheet)) return setup;
  return { ...setup, step: before(setup.step, step?.question), tab: showsResult(setup.tab) ? "map" : setup.tab };
}

/** Why a state cannot stand as the answer to a goal that was set on `setup`. */
export function objection(question: Question, setup: Setup, reply: Reply): string | undefined {
  if (question.kind !== "goal" || reply.kind !== "goal") return undefined;
  const rowsOf = ({ changes }: Pick<Setup, "changes">): unknown =>
    changes.map(({ action }) => action).filter(({ kind }) => kind === "rows" || kind === "move");
  if (!same(rowsOf(reply), rowsOf(setup))) return "The rows must stay as they are.";
  if (!question.anyMethod && reply.options.method !== setup.options.method) return "The method must stay as it is.";
  if (question.ownSeed && reply.options.seed !== setup.options.seed) return "The seed must stay your own.";
  return undefined;
}
