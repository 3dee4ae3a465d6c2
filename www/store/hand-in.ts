// The file that a student hands in, and which of a class's files count.
import * as v from "valibot";
import { checksum } from "../wasm.ts";
import { keyOf, type Lesson, same } from "./document.ts";
import { isNamed, plainName, Sheet } from "./questions.ts";
import { Finite } from "./schemas.ts";

const FORMAT = "clusterpad-answers";
const VERSION = 1;

const HandIn = v.object({ ...Sheet.entries, saved: v.pipe(v.string(), v.isoTimestamp()) });
export type HandIn = v.InferOutput<typeof HandIn>;

/** The checksum shows damage. It is no signature. */
export function handInFile({ lesson, name, formerName, answers }: Sheet, now: Date): string {
  const contents = { lesson, name, formerName, saved: now.toISOString(), answers };
  return JSON.stringify({ format: FORMAT, version: VERSION, ...contents, checksum: checksum(keyOf(contents)) });
}

export function handInFrom(text: string): HandIn {
  const Header = v.looseObject({ format: v.literal(FORMAT), version: v.number() });
  const file = v.safeParse(v.pipe(v.string(), v.parseJson(), Header), text);
  const damaged = new Error("It is damaged, or was changed after it was saved.");
  if (!file.success) throw text.slice(0, 100).includes(FORMAT) ? damaged : new Error("It is not a file of answers.");
  const { format: _, version, checksum: sum, ...contents } = file.output;
  if (version > VERSION) throw new Error("It is from a later version of Clusterpad.");
  if (sum !== checksum(keyOf(contents)) || !v.is(HandIn, contents)) throw damaged;
  return v.parse(HandIn, contents);
}

/** A file that the lecturer has opened, with either what it holds or its `fault`. */
export const Paper = v.object({
  file: v.string(),
  handIn: v.optional(HandIn),
  fault: v.optional(v.string()),
  /** Whether it counts, if the lecturer has said so. */
  isPicked: v.optional(v.boolean()),
  /** The marks that the lecturer has given, by the questions' ids. */
  marks: v.optional(v.record(v.string(), Finite), {}),
});
export type Paper = v.InferOutput<typeof Paper>;

export interface SetAside {
  paper: Paper;
  why: string;
  /** Whether the lecturer may let it count. */
  canCount: boolean;
}

export function isSameStudent(a: Paper, b: Paper): boolean {
  return !!a.handIn && !!b.handIn && isNamed(a.handIn.name)(b.handIn);
}

/** Of one student's files the latest counts, unless another is picked. Every paper is in one of the two lists. */
export function sorted(papers: Paper[], lesson: Lesson): { counted: Paper[]; setAside: SetAside[] } {
  const fits = ({ handIn, isPicked }: Paper): boolean =>
    isPicked !== false &&
    handIn?.lesson.id === lesson.id &&
    (handIn.lesson.title === lesson.title || isPicked === true);
  const rank = ({ isPicked, handIn }: Paper): string => `${Number(isPicked === true)}${handIn?.saved}`;
  const best = new Map<string, Paper>();
  const corrections = new Map(
    papers
      .filter(fits)
      .flatMap(({ handIn }) => (handIn?.formerName ? [[plainName(handIn.formerName), plainName(handIn.name)]] : [])),
  );
  const nameOf = ({ handIn, isPicked }: Paper): string => {
    const name = plainName(handIn?.name ?? "");
    return (!isPicked && corrections.get(name)) || name;
  };
  for (const paper of papers.filter(fits)) {
    const rival = best.get(nameOf(paper));
    if (!rival || rank(paper) > rank(rival)) best.set(nameOf(paper), paper);
  }
  const counted = [...best.values()].sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const setAside = (paper: Paper): SetAside => {
    const [{ handIn, fault = "" }, rival] = [paper, best.get(nameOf(paper))];
    if (!handIn) return { paper, why: fault, canCount: false };
    const canCount = handIn.lesson.id === lesson.id;
    if (paper.isPicked === false) return { paper, why: "You left it out.", canCount };
    if (!fits(paper)) return { paper, why: `It is for another lesson, “${handIn.lesson.title}”.`, canCount };
    if (plainName(handIn.name) !== nameOf(paper))
      return { paper, why: `Doubled: in “${rival?.file}” this name was changed to ${rival?.handIn?.name}.`, canCount };
    if (same(handIn.answers, rival?.handIn?.answers))
      return { paper, why: `Doubled: “${rival?.file}” has the same name and answers.`, canCount: false };
    const which = rival?.isPicked ? "which you picked" : "which was saved later";
    return { paper, why: `Doubled: “${rival?.file}”, ${which}, has the same name and other answers.`, canCount };
  };
  return { counted, setAside: papers.filter((paper) => !counted.includes(paper)).map(setAside) };
}
