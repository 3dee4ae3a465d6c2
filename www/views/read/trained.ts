import type { Options } from "../../store/document.ts";
import type { Asked } from "../../ui/async.ts";
import type { Answer, Evaluation, Query } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface TrainedModel {
  options: Options;
  evaluation: Asked<Evaluation>;
  /** Whether it is trained, so that questions about it are quick. */
  ready: boolean;
  answer: Asked<Answer>;
}

/** All readers use the features that are ticked for the data. */
export function readerOptions({ chosen }: Workspace, method: string): Options {
  return { ...chosen("read").options[method], method, without: chosen("options").without };
}

/** One reader: trains it, and keeps its answer to `query` up to date. */
export function useTrained(method: string, query: Query): TrainedModel {
  const workspace = useWorkspace();
  const [source, options] = [workspace.chosen("source"), readerOptions(workspace, method)];
  const evaluation = useAnswer(source, { kind: "evaluate", options });
  const ready = !evaluation.stale && !evaluation.error;
  return {
    options,
    evaluation,
    ready,
    answer: useAnswer(source, ready ? { kind: "read", options, query } : undefined),
  };
}
