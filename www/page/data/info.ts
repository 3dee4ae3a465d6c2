import { useEffect, useRef } from "preact/hooks";
import type { DataInfo } from "../../wasm.ts";
import { tell } from "../notice.tsx";
import { useAnswer } from "../parts/answer.ts";
import { engine } from "../services.ts";
import { chosen, LANDING, type State, state, update } from "../state.ts";
import { tellUnreadable } from "./reviewed.ts";

/** What is known about the chosen data. If they cannot be opened, says why and goes back to the last that could. */
export function useInfo(): DataInfo | undefined {
  const source = chosen("source");
  const good = useRef<Partial<State>>({ source: LANDING.source });
  const { value, error } = useAnswer(
    async (control) => ({ source, info: await engine.ask("info", control, source) }),
    [source],
  );
  const isCurrent = value?.source === source;
  if (isCurrent) good.current = { source, options: state.peek().options, changes: state.peek().changes };
  useEffect(() => {
    if (!error) return;
    if (source.kind === "table") tellUnreadable(source, error);
    else tell(error.message);
    update(good.current);
  }, [error]);
  return value?.info;
}
