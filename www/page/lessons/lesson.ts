// Lessons as Markdown. docs/lessons.md has the format.
import { lexer, type Token, type Tokens } from "marked";
import * as v from "valibot";
import { migrated, Scene, VERSION, withoutDefaults } from "../share/format.ts";
import type { State } from "../state.ts";

export interface Step {
  title: string;
  text: Token[];
  /** The answers to choose from, if the text ends in a question. */
  answers: { text: string; right: boolean }[];
  /** Shown once the question is answered. */
  after: Token[];
  scene?: Partial<State>;
}

export interface Lesson {
  title: string;
  summary: string;
  steps: Step[];
}

const FENCE = "clusterpad";

function sceneIn(json: string, title: string): Partial<State> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() })), json);
  if (!parsed.success) throw new Error(`the state of “${title}” is not JSON with a version`);
  if (parsed.output.version > VERSION) throw new Error("it is from a later version of Clusterpad");
  const scene = v.safeParse(Scene, parsed.output);
  if (!scene.success) throw new Error(`the state of “${title}” has a wrong ${v.getDotPath(scene.issues[0])}`);
  return migrated(scene.output, parsed.output.version) as Partial<State>;
}

export function parseLesson(markdown: string): Lesson {
  const lesson: Lesson = { title: "Lesson", summary: "", steps: [] };
  for (const token of lexer(markdown.replace(/^\uFEFF/, ""))) {
    const step = lesson.steps.at(-1);
    const items: Tokens.ListItem[] = token.type === "list" ? token.items : [];
    if (token.type === "heading" && token.depth === 1) lesson.title = token.text;
    else if (token.type === "heading" && token.depth === 2)
      lesson.steps.push({ title: token.text, text: [], answers: [], after: [] });
    else if (!step) lesson.summary += token.raw;
    else if (token.type === "code" && token.lang === FENCE) step.scene = sceneIn(token.text, step.title);
    else if (items.length && items.every(({ task }) => task))
      step.answers = items.map(({ text, checked }) => ({ text, right: checked === true }));
    else (step.answers.length ? step.after : step.text).push(token);
  }
  if (!lesson.steps.length) throw new Error("it has no steps. Each step starts with a line such as “## A title”");
  return lesson;
}

export interface NewStep {
  title: string;
  text: string;
  question: string;
  right: string;
  /** One on each line. */
  wrong: string;
}

export function stepMarkdown({ title, text, question, right, wrong }: NewStep, state: State): string {
  // In alphabetical order, so that the right answer is not always first.
  const answers = [right, ...wrong.split("\n")]
    .map((answer) => answer.trim())
    .filter(Boolean)
    .sort();
  const asking =
    question.trim() &&
    `${question.trim()}\n\n${answers.map((answer) => `- [${answer === right.trim() ? "x" : " "}] ${answer}`).join("\n")}`;
  const scene = `\`\`\`${FENCE}\n${JSON.stringify({ version: VERSION, ...withoutDefaults(Scene, state) })}\n\`\`\``;
  return `\n${[`## ${title.trim() || "Step"}`, text.trim(), asking, scene].filter(Boolean).join("\n\n")}\n`;
}
