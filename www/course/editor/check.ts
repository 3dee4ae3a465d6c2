// Tries a question's key, so that its author learns of a fault before the students do.
import type { Engine } from "../../engine/engine.ts";
import { type Lesson, stepAndPart } from "../../store/document.ts";
import { type Asking, before } from "../../store/homework.ts";
import type { Reply } from "../../store/questions.ts";
import { judge, targetOf } from "../../workspace/judge.ts";

/** What the author should know about the key. Rejects if the question cannot be judged. */
export async function checked(engine: Engine, step: Asking): Promise<string> {
  const { question, setup } = step;
  const tried = (reply: Reply): ReturnType<typeof judge> => judge(engine, step, reply, "");
  const seeds = question.ownSeed ? " With own seeds this differs from student to student." : "";
  const { remark } = await tried({ kind: "shown" });
  if (question.kind === "choice") {
    const texts = question.choices.map(({ text }) => text.trim()).filter(Boolean);
    if (new Set(texts).size < Math.max(2, texts.length)) throw new Error("Give two answers or more, all different.");
    return remark ? "" : "No answer is ticked as right, so this is a poll.";
  }
  if (question.kind === "number") return question.measure ? remark + seeds : "";
  if (question.kind === "goal" && setup) {
    const now = await tried({ kind: "goal", options: setup.options, changes: setup.changes });
    if (now.right) throw new Error(`${now.remark} That reaches the goal already, so keep a set-up that does not.`);
    return `${now.remark} Say in the text what to reach.`;
  }
  if (question.kind !== "click" || !setup) return question.marks ? "You give the marks for texts by hand." : "";
  const start = await targetOf(engine, { ...setup, step: before(setup.step, question) }, question.centre, [0, 0]);
  const { miss } = await targetOf(engine, setup, question.centre, start.values);
  const [from] = stepAndPart(before(setup.step, question));
  const isGivenAway = miss <= question.tolerance ? " A click on it as it stands would be right." : "";
  return `Students see step ${from} of the run. From there the centre moves by ${miss.toFixed(1)}% of the map.${isGivenAway}${seeds}`;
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
