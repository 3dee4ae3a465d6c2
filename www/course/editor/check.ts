// Tries a question's key, so that its author learns of a fault before the students do.
import type { Engine } from "../../engine/engine.ts";
import { type Lesson, type Setup, type Step, same, stepAndPart } from "../../store/document.ts";
import { type Asking, before } from "../../store/homework.ts";
import type { Reply } from "../../store/questions.ts";
import { judge, targetOf } from "../../workspace/judge.ts";

const TRIED_NAMES = ["a", "b", "c", "d", "e"];

/** How much own seeds change a computed number. */
async function spread(engine: Engine, step: Asking): Promise<string> {
  if (!step.question.ownSeed) return "";
  const keys = new Set<string>();
  for (const name of TRIED_NAMES) keys.add((await judge(engine, step, { kind: "shown" }, name)).remark);
  return keys.size > 1
    ? ` Five own seeds gave ${keys.size} different answers.`
    : " Five own seeds all gave one answer, so students can copy it.";
}

/** Says so if another step shows the run that a marked question holds back. */
export function givenAway({ steps }: Lesson, { question, setup }: Step): string {
  if (!question?.marks || !question.waits || question.ownSeed || !setup) return "";
  const runOf = (own?: Setup): unknown => [own?.view, own?.source, own?.options, own?.changes];
  const other = steps.findIndex(
    (own) => same(runOf(own.setup), runOf(setup)) && !(own.question?.marks && own.question.waits),
  );
  return other < 0 ? "" : ` Step ${other + 1} has the same run, so students can see the result there.`;
}

/** What the author should know about the key. Rejects if the question cannot be judged. */
export async function checked(engine: Engine, step: Asking): Promise<string> {
  const { question, setup } = step;
  const tried = (reply: Reply): ReturnType<typeof judge> => judge(engine, step, reply, "");
  const { remark } = await tried({ kind: "shown" });
  if (question.kind === "choice") {
    const texts = question.choices.map(({ text }) => text.trim()).filter(Boolean);
    if (new Set(texts).size < Math.max(2, texts.length)) throw new Error("Give two answers or more, all different.");
    return remark ? "" : "No answer is ticked as right, so this is a poll.";
  }
  if (question.kind === "number") return question.measure ? remark + (await spread(engine, step)) : "";
  if (question.kind === "goal" && setup) {
    const now = await tried({ kind: "goal", options: setup.options, changes: setup.changes });
    if (now.right) throw new Error(`${now.remark} That reaches the goal already, so keep a set-up that does not.`);
    return `${now.remark} Students learn the goal only from your text.`;
  }
  if (question.kind !== "click" || !setup) return question.marks ? "You give the marks for texts by hand." : "";
  if (Number(setup.options.restarts) > 1)
    throw new Error("This run starts several times, each with other centres. Set Starts to 1 under Settings, More.");
  const start = await targetOf(engine, { ...setup, step: before(setup.step, question) }, question.centre, [0, 0]);
  const { miss } = await targetOf(engine, setup, question.centre, start.values);
  const [from] = stepAndPart(before(setup.step, question));
  const isGivenAway = miss <= question.tolerance ? " A click on it as it stands would be right." : "";
  return `Students see step ${from} of the run. From there the centre moves by ${miss.toFixed(1)}% of the map.${isGivenAway}`;
}

/** A sentence for each question that cannot be judged. */
export async function faultsOf(engine: Engine, { steps, copy }: Lesson): Promise<string[]> {
  const faults: string[] = [];
  for (const [index, { question, ...step }] of steps.entries()) {
    if (!question || copy) continue;
    await checked(engine, { ...step, question }).catch((error: Error) =>
      faults.push(`Step ${index + 1}, “${step.title}”: ${error.message}`),
    );
  }
  return faults;
}
