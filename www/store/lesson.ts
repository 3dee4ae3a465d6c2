// Lessons as Markdown. docs/lessons.md has the format.
import { lexer, type Token, type Tokens } from "marked";
import * as v from "valibot";
import { Lesson, Setup, type Step, same, VERSION, withoutDefaults } from "./document.ts";
import { migrated } from "./migrations.ts";
import { Question } from "./questions.ts";

const FENCES = {
  setup: "clusterpad",
  question: "clusterpad-question",
  lesson: "clusterpad-lesson",
  /** Around a text that would otherwise be taken for a step, an answer or a fence. */
  text: "clusterpad-text",
};

function objectIn(json: string, what: string): Record<string, unknown> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({})), json);
  if (!parsed.success) throw new Error(`${what} is not JSON`);
  if (Number(parsed.output.version) > VERSION) throw new Error("it is from a later version of Clusterpad");
  return parsed.output;
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: object, what: string): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, value);
  if (!parsed.success) throw new Error(`${what} has a wrong ${v.getDotPath(parsed.issues[0])}`);
  return parsed.output;
}

function setupIn(json: string, what: string): Setup {
  const fields = objectIn(json, what);
  if (typeof fields.version !== "number") throw new Error(`${what} has no version`);
  return migrated(checked(Setup, fields, what), fields.version);
}

function fenceOf(token: Token): string | undefined {
  return token.type === "code" ? token.lang : undefined;
}

function isChoices(token: Token): token is Tokens.List {
  return token.type === "list" && token.items.every(({ task }: Tokens.ListItem) => task);
}

/** Each text is shown by itself, so it takes along the `definitions` of its links. */
function textOf(tokens: Token[], definitions: Tokens.Def[]): string {
  const text = tokens.map((token) => (fenceOf(token) === FENCES.text ? `${(token as Tokens.Code).text}\n` : token.raw));
  const joined = text.join("").replace(/^\n+/, "").trimEnd();
  const used = definitions.filter((own) => !tokens.includes(own) && joined.toLowerCase().includes(`[${own.tag}]`));
  return [joined, ...used.map(({ raw }) => raw.trim())].join("\n\n");
}

function stepIn([heading, ...body]: Token[], number: number, definitions: Tokens.Def[]): Step {
  const title = (heading as Tokens.Heading).text;
  const block = (fence: string): string | undefined =>
    (body.findLast((token) => fenceOf(token) === fence) as Tokens.Code | undefined)?.text;
  const asks = (token: Token): boolean => isChoices(token) || fenceOf(token) === FENCES.question;
  const prose = (tokens: Token[]): Token[] => tokens.filter((own) => !asks(own) && fenceOf(own) !== FENCES.setup);
  const [at, setup, what] = [body.findIndex(asks), block(FENCES.setup), `the question of “${title}”`];
  const choices = body.findLast(isChoices)?.items.map(({ text, checked }) => ({ text, right: checked }));
  const given = { kind: "choice", id: `step-${number}`, choices, ...objectIn(block(FENCES.question) ?? "{}", what) };
  return {
    title,
    text: textOf(prose(at < 0 ? body : body.slice(0, at)), definitions),
    question: at < 0 ? undefined : checked(Question, given, what),
    after: textOf(prose(at < 0 ? [] : body.slice(at)), definitions),
    setup: setup === undefined ? undefined : setupIn(setup, `the state of “${title}”`),
  };
}

export function parseLesson(markdown: string): Lesson {
  const [tokens, sections] = [lexer(markdown.replace(/^\uFEFF/, "")), [[]] as Token[][]];
  for (const token of tokens) {
    if (token.type === "heading" && token.depth === 2) sections.push([]);
    sections.at(-1)?.push(token);
  }
  const [[head = [], ...steps], definitions] = [
    sections,
    tokens.filter((own): own is Tokens.Def => own.type === "def"),
  ];
  if (!steps.length) throw new Error("it has no steps. Each step starts with a line such as “## A title”");
  const heading = head.find((token): token is Tokens.Heading => token.type === "heading" && token.depth === 1);
  const block = head.find((token): token is Tokens.Code => fenceOf(token) === FENCES.lesson);
  const [title, what] = [heading?.text ?? "Lesson", "its first block"];
  const summary = textOf(
    head.filter((token) => token !== heading && token !== block),
    definitions,
  );
  const lesson = {
    ...checked(Lesson, { id: title, ...objectIn(block?.text ?? "{}", what), title, summary }, what),
    steps: steps.map((section, index) => stepIn(section, index + 1, definitions)),
  };
  const ids = lesson.steps.flatMap(({ question }) => question?.id ?? []);
  const twice = ids.find((id, index) => ids.indexOf(id) < index);
  if (twice !== undefined) throw new Error(`two of its questions have the id “${twice}”`);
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

function fenced(fence: string, text: string): string {
  const ticks = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return text && `${ticks}${fence}\n${text}\n${ticks}`;
}

/** Markdown drops the # that a heading ends in, so such a title gets one more. */
function headed(level: string, title: string): string {
  return `${level} ${title.trim().replace(/#$/, "# #")}`;
}

function joined(blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}

function stepMarkdown({ title, text, question, after, setup }: Step, isGuarded: boolean): string {
  const guarded = (own: string): string => (isGuarded ? fenced(FENCES.text, own) : own);
  const choices = question?.kind === "choice" && !isGuarded ? question.choices : [];
  const usual: Record<string, unknown> = question ? v.parse(Question, { kind: question.kind, id: "" }) : {};
  const unusual = Object.entries(question ?? {}).filter(
    ([key, value]) => key === "kind" || (!same(value, usual[key]) && value !== choices),
  );
  return joined([
    headed("##", title),
    guarded(text),
    choices.map(({ text, right }) => `- [${right ? "x" : " "}] ${text}`).join("\n"),
    question && fenced(FENCES.question, JSON.stringify(Object.fromEntries(unusual))),
    guarded(after),
    setup && fenced(FENCES.setup, JSON.stringify({ version: VERSION, ...withoutDefaults(Setup, setup) })),
  ]);
}

/** Without the blanks of an editor's fields. */
export function tidied(lesson: Lesson): Lesson {
  const tidy = ({ title, text, question, after, setup }: Step, index: number): Step => ({
    title: title.trim() || `Step ${index + 1}`,
    text: text.trim(),
    question:
      question?.kind === "choice"
        ? {
            ...question,
            choices: question.choices.map((own) => ({ ...own, text: own.text.trim() })).filter(({ text }) => text),
          }
        : question,
    after: question ? after.trim() : "",
    setup,
  });
  return { ...lesson, title: lesson.title.trim() || "Lesson", steps: lesson.steps.map(tidy) };
}

/** Each part is written plainly if it then reads back as it is, and is fenced if not. */
export function markdownOf(lesson: Lesson): string {
  const { id, title, summary, copy, steps } = tidied(lesson);
  const readBack = (part: string): Lesson | undefined => {
    const read = lessonIn(`${part}\n\n## End`);
    return read?.steps.at(-1)?.title === "End" ? read : undefined;
  };
  const step = (own: Step): string => stepMarkdown(own, !same(readBack(stepMarkdown(own, false))?.steps[0], own));
  const isPlain = readBack(`# Title\n\n${summary}`)?.summary === summary;
  const head = fenced(FENCES.lesson, JSON.stringify({ version: VERSION, id, copy }));
  return `${joined([headed("#", title), isPlain ? summary : fenced(FENCES.text, summary), head, ...steps.map(step)])}\n`;
}
