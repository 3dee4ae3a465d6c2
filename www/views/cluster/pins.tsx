// Rings around the places that a lesson's question is about.
import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Painter } from "../../ui/painter.ts";
import { useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

export function Pins({ painter }: { painter: Painter }): null {
  const { chosen, taking } = useWorkspace();
  const question = useComputed(() => {
    const draft = chosen("draft");
    if (chosen("lesson")) return taking.isAsSetUp.value && !taking.needsName.value ? taking.question.value : undefined;
    return draft?.open ? draft.lesson.steps[draft.step]?.question : undefined;
  }).value;
  const centre = question?.kind === "click" ? question.centre - 1 : undefined;
  const target = useFrameAnswer(centre === undefined ? undefined : { kind: "target", centre, guess: [0, 0] }).value;
  const reply = question && taking.reply.value;
  useEffect(() => {
    const pins: [number[], string][] = target ? [[target.values, ""]] : [];
    painter.change((map) => map.setPins(reply?.kind === "click" ? [...pins, [reply.at, "Your answer"]] : pins));
  }, [painter, target, reply]);
  return null;
}
