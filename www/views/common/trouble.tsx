import type { JSX } from "preact";
import { Crash, Refusal } from "../../engine/bridge.ts";
import { setSubset } from "../../store/actions/run.ts";
import { Cancelled } from "../../ui/async.ts";
import { grouped } from "../../ui/format.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** A cancelled run on more rows than this is offered a sample of them. */
const QUICK_ROWS = 10_000;

interface Props {
  error: Error;
  /** How many rows there are, if the data could be opened. */
  rows?: number;
  onRetry: () => void;
}

/** Why there is no result, and the ways on. */
export function Trouble({ error, rows, onRetry }: Props): JSX.Element {
  const { act, chosen, isFree, opening, files } = useWorkspace();
  const [source, isCancelled] = [chosen("source"), error instanceof Cancelled];
  const most =
    error instanceof Refusal ? error.rowLimit : isCancelled && (rows ?? 0) > QUICK_ROWS ? QUICK_ROWS : undefined;
  const isUnread = source.kind === "table" && rows === undefined && files.has(source.file);
  return (
    <div class="trouble">
      <p role="alert">
        {rows === undefined && source.kind !== "sample" && `“${source.name}”: `}
        {error.message}
      </p>
      <div class="row">
        {most !== undefined && isFree("data") && (
          <button type="button" class="primary" onClick={() => act(setSubset({ most }))}>
            Use {grouped(most)} random rows
          </button>
        )}
        {(isCancelled || error instanceof Crash) && (
          <button type="button" onClick={onRetry}>
            Try again
          </button>
        )}
        {isUnread && isFree("data") && (
          <button type="button" onClick={() => opening.review(source)}>
            Choose how to read it
          </button>
        )}
      </div>
    </div>
  );
}
