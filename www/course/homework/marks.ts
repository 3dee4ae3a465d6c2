// From papers to marks.
import type { Engine } from "../../engine/engine.ts";
import type { Control } from "../../engine/jobs.ts";
import type { Lesson } from "../../store/document.ts";
import type { Paper, SetAside } from "../../store/hand-in.ts";
import { type Asking, type MarkedStep, markedSteps } from "../../store/homework.ts";
import { replyTo, type Sheet } from "../../store/questions.ts";
import { judge, type Verdict } from "../../workspace/judge.ts";

/** One sheet's verdict on each marked question; none where it is not answered. */
export type Verdicts = (Verdict | undefined)[];

/** Goes question by question, so that the engine opens each step's data once. */
export async function verdictsOn(
  engine: Engine,
  lesson: Lesson,
  sheets: Sheet[],
  { signal, onProgress }: Control = {},
): Promise<Verdicts[]> {
  const [steps, verdicts] = [markedSteps(lesson), sheets.map((): Verdicts => [])];
  for (const [index, step] of steps.entries()) {
    onProgress?.({ doing: "Marking", fraction: index / steps.length });
    const unmarkable = (error: Error): never => {
      throw new Error(`“${step.title}” cannot be marked. ${error.message}`);
    };
    for (const [student, sheet] of sheets.entries()) {
      signal?.throwIfAborted();
      const reply = replyTo(step.question, sheet);
      verdicts[student]?.push(reply && (await judge(engine, step, reply, sheet.name).catch(unmarkable)));
    }
  }
  return verdicts;
}

/** The lecturer's own, or else the verdict's. None for a text that waits for the lecturer. */
export function marksFor({ question }: Asking, verdict?: Verdict, paper?: Paper): number | undefined {
  const given = paper?.marks[question.id];
  if (typeof given === "number") return Math.min(given, question.marks);
  if (!verdict?.given.trim()) return 0;
  if (question.kind === "text") return undefined;
  return verdict.right ? question.marks : 0;
}

export function sum(marks: (number | undefined)[]): number {
  return Number(marks.reduce((total: number, own) => total + (own ?? 0), 0).toFixed(6));
}

export interface Marked {
  paper: Paper;
  verdicts: Verdicts;
  marks: (number | undefined)[];
}

export function statusOf({ marks }: Marked): string {
  return marks.includes(undefined) ? "A text is not marked yet" : "Marked";
}

/** A row for each file. Those that do not count come last, and have no marks. */
export function marksTable(steps: MarkedStep[], marked: Marked[], setAside: SetAside[]): (string | number)[][] {
  const titles = steps.map(({ number, title }) => `${number}. ${title}`);
  const most = sum(steps.map(({ question }) => question.marks));
  const about = ({ file, handIn }: Paper): string[] => [file, handIn?.saved ?? ""];
  const blanks = titles.map(() => "");
  return [
    ["Name", "Total", "Out of", ...titles, "Status", "File", "Saved", ...titles.map((title) => `${title} (answer)`)],
    ...marked.map((own) => [
      own.paper.handIn?.name ?? "",
      sum(own.marks),
      most,
      ...own.marks.map((marks) => marks ?? ""),
      statusOf(own),
      ...about(own.paper),
      ...own.verdicts.map((verdict) => verdict?.given ?? ""),
    ]),
    ...setAside.map(({ paper, why }) => [
      paper.handIn?.name ?? "",
      "",
      "",
      ...blanks,
      `Not counted. ${why}`,
      ...about(paper),
      ...blanks,
    ]),
  ];
}
