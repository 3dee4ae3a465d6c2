// Judges an answer, by running its step afresh. Practice, marking and course systems all go by this.
import type { Engine } from "../engine/engine.ts";
import type { Setup } from "../store/document.ts";
import { type Asking, objection, setupFor } from "../store/homework.ts";
import { entryOf, settingsOf } from "../store/options.ts";
import { MEASURES, type Question, type Reply } from "../store/questions.ts";
import type { Measure, Target } from "../wasm.ts";
import { runOf } from "./run.ts";

/** An answer may name settings that would run for hours. */
const PATIENCE_MS = 60_000;

export interface Verdict {
  /** None where there is no key: for a text, or a poll. */
  right?: boolean;
  /** The answer in words. */
  given: string;
  /** The key in words, or how near the answer came. */
  remark: string;
}

function rounded(value: number): string {
  return String(Number(value.toPrecision(Math.max(4, Math.ceil(Math.log10(Math.abs(value) + 1))))));
}

function measured(engine: Engine, setup: Setup, measure: Measure): Promise<number> {
  const control = { signal: AbortSignal.timeout(PATIENCE_MS) };
  return engine.ask(setup.source, { kind: "measure", run: runOf(setup), measure }, control);
}

export function targetOf(engine: Engine, setup: Setup, centre: number, guess: [number, number]): Promise<Target> {
  return engine.ask(setup.source, { kind: "target", run: runOf(setup), centre: centre - 1, guess });
}

export function inWords(reply: Reply): string {
  if ("text" in reply) return reply.text;
  if (reply.kind === "number") return String(reply.value);
  if (reply.kind === "click") return `(${reply.at.map(rounded).join(", ")})`;
  if (reply.kind !== "goal") return "";
  const { method, ...options } = reply.options;
  const label = (name: string): string => settingsOf(method).find((own) => own.name === name)?.label ?? name;
  const settings = Object.entries(options).map(([name, value]) => `${label(name)} ${JSON.stringify(value)}`);
  const byHand = reply.changes.length ? ["changed by hand"] : [];
  return [entryOf(method)?.about.label ?? method, ...settings, ...byHand].join(", ").replaceAll('"', "");
}

function needed<T>(value: T | undefined, lack: string): T {
  if (value === undefined) throw new Error(lack);
  return value;
}

type Of<Kind> = Question & { kind: Kind };
type Judged = Omit<Verdict, "given">;

function choice({ choices, marks }: Of<"choice">, reply: Reply): Judged {
  const rights = choices.filter(({ right }) => right).map(({ text }) => text);
  if (!rights.length && marks) throw new Error("Tick the right answer.");
  if (!rights.length) return { remark: "" };
  const right = reply.kind === "choice" && rights.includes(reply.text);
  return { right, remark: right ? "" : `The answer is: ${rights.join(" or ")}.` };
}

function number({ tolerance, percent }: Of<"number">, key: number, reply: Reply): Judged {
  // The last term forgives binary fractions, by which 0.3 − 0.2 is not 0.1.
  const room = (percent ? (tolerance / 100) * Math.abs(key) : tolerance) + 1e-9 * Math.abs(key);
  const right = reply.kind === "number" && Math.abs(reply.value - key) <= room;
  return { right, remark: `The answer is ${rounded(key)}.` };
}

async function goal(engine: Engine, question: Of<"goal">, setup: Setup, reply: Reply): Promise<Judged> {
  const measure = needed(question.measure, "Choose what to reach.");
  const bound = needed(question.value, "Give the value to reach.");
  const wrong = objection(question, setup, reply);
  if (reply.kind !== "goal" || wrong) return { right: false, remark: wrong ?? "" };
  const tried = { ...setup, options: reply.options, changes: reply.changes, step: null };
  // Data that cannot be opened are no fault of the answer's.
  await engine.ask(setup.source, { kind: "info" });
  const value = await measured(engine, tried, measure).catch((error: Error) => error);
  if (value instanceof Error) return { right: false, remark: value.message };
  const isNear = Math.abs(value - bound) <= MEASURES[measure].tolerance * (MEASURES[measure].percent ? bound / 100 : 1);
  const right = { above: value > bound, below: value < bound, exactly: isNear }[question.relation];
  return { right, remark: `With these settings, ${MEASURES[measure].label} is ${rounded(value)}.` };
}

async function judged(engine: Engine, step: Asking, reply: Reply, name: string): Promise<Judged> {
  const [{ question }, own] = [step, setupFor(step, name)];
  const setup = (): Setup => needed(own?.view === "cluster" ? own : undefined, "This needs a set-up in Cluster.");
  switch (question.kind) {
    case "text":
      return { remark: "" };
    case "choice":
      return choice(question, reply);
    case "goal":
      return goal(engine, question, setup(), reply);
    case "number": {
      const key = question.measure ? await measured(engine, setup(), question.measure) : question.value;
      return number(question, needed(key, "Give the right number."), reply);
    }
    case "click": {
      const { miss } = await targetOf(engine, setup(), question.centre, reply.kind === "click" ? reply.at : [0, 0]);
      if (reply.kind !== "click") return { right: false, remark: "" };
      return { right: miss <= question.tolerance, remark: `The click is off by ${miss.toFixed(1)}% of the map.` };
    }
  }
}

/** Rejects if the question cannot be judged, whatever the answer. `name` gives the student's seed. */
export async function judge(engine: Engine, step: Asking, reply: Reply, name: string): Promise<Verdict> {
  return { ...(await judged(engine, step, reply, name)), given: inWords(reply) };
}
