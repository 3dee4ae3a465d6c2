// Lessons as Markdown. docs/lessons.md has the format.
import { lexer, type Token, type Tokens } from "marked";
import * as v from "valibot";
import { type Draft, Setup, VERSION, withoutDefaults } from "./document.ts";
import { migrated } from "./migrations.ts";

export interface Step {
  title: string;
  text: Token[];
  /** The answers to choose from, if the text ends in a question. */
  answers: { text: string; right: boolean }[];
  /** Shown once the question is answered. */
  after: Token[];
  setup?: Setup;
}

export interface Lesson {
  title: string;
  summary: string;
  steps: Step[];
}

const FENCE = "clusterpad";

function setupIn(json: string, title: string): Setup {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() })), json);
  if (!parsed.success) throw new Error(`the state of “${title}” is not JSON with a version`);
  if (parsed.output.version > VERSION) throw new Error("it is from a later version of Clusterpad");
  const setup = v.safeParse(Setup, parsed.output);
  if (!setup.success) throw new Error(`the state of “${title}” has a wrong ${v.getDotPath(setup.issues[0])}`);
  return migrated(setup.output, parsed.output.version);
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
    else if (token.type === "code" && token.lang === FENCE) step.setup = setupIn(token.text, step.title);
    else if (items.length && items.every(({ task }) => task))
      step.answers = items.map(({ text, checked }) => ({ text, right: checked === true }));
    else (step.answers.length ? step.after : step.text).push(token);
  }
  if (!lesson.steps.length) throw new Error("it has no steps. Each step starts with a line such as “## A title”");
  return lesson;
}

/** None if it cannot be read. */
export function lessonIn(markdown?: string): Lesson | undefined {
  try {
    return markdown === undefined ? undefined : parseLesson(markdown);
  } catch {
    return undefined;
  }
}

export function stepMarkdown({ title, text, question, right, wrong }: Draft["step"], state: Setup): string {
  // In alphabetical order, so that the right answer is not always first.
  const answers = [right, ...wrong.split("\n")]
    .map((answer) => answer.trim())
    .filter(Boolean)
    .sort();
  const asking =
    question.trim() &&
    `${question.trim()}\n\n${answers.map((answer) => `- [${answer === right.trim() ? "x" : " "}] ${answer}`).join("\n")}`;
  const setup = `\`\`\`${FENCE}\n${JSON.stringify({ version: VERSION, ...withoutDefaults(Setup, state) })}\n\`\`\``;
  return `\n${[`## ${title.trim() || "Step"}`, text.trim(), asking, setup].filter(Boolean).join("\n\n")}\n`;
}
