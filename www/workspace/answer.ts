import type { Engine } from "../engine/engine.ts";
import type { Answer } from "../engine/messages.ts";
import { keyOf } from "../store/document.ts";
import { type Asked, useAsync } from "../ui/async.ts";
import type { DataInfo, Request, RunRequest, Source } from "../wasm.ts";
import { useWorkspace } from "./context.ts";

/** The answer to a request. It is asked again whenever any part of the request changes, and is stale until then. */
export function useAnswer<R extends Request>(
  source: Source | undefined,
  request: R | undefined,
  ownEngine?: Engine,
): Asked<Answer<R["kind"]>> {
  const shared = useWorkspace().engine;
  const engine = ownEngine ?? shared;
  return useAsync((control) => source && request && engine.ask(source, request, control), [keyOf([source, request])]);
}

/** What is known about the document's data. */
export function useInfo(): Asked<DataInfo> {
  return useAnswer(useWorkspace().chosen("source"), { kind: "info" });
}

type AboutRun = Extract<Request, { run: RunRequest }>;
type WithoutRun<R> = R extends unknown ? Omit<R, "run"> : never;

/** The answer to a request about the frame on screen. */
export function useFrameAnswer<R extends WithoutRun<AboutRun>>(request: R | undefined): Asked<Answer<R["kind"]>> {
  const frame = useWorkspace().run.shown.value;
  const whole = frame && request && ({ ...request, run: frame.run } as AboutRun);
  return useAnswer(frame?.source, whole) as Asked<Answer<R["kind"]>>;
}
