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

function AlphabetInvitation(): JSX.Element {
  return (
    <div class="invitation">
      <h2>Make your own alphabet</h2>
      <ol>
        <li>Draw a symbol on the pad, name it, and press Teach.</li>
        <li>Draw it a few more times, and add each with its + button.</li>
        <li>Do the same for one or more other symbols.</li>
      </ol>
      <p class="quiet">Cluster maps and groups your examples, and in Read all seven readers learn from them.</p>
    </div>
  );
}

/** Why there is no result, and the ways on. */
export function Trouble({ error, rows, onRetry }: Props): JSX.Element {
  const { act, chosen, isFree, opening, files } = useWorkspace();
  const [source, isCancelled] = [chosen("source"), error instanceof Cancelled];
  const most =
    error instanceof Refusal ? error.rowLimit : isCancelled && (rows ?? 0) > QUICK_ROWS ? QUICK_ROWS : undefined;
  const isUnread = source.kind === "table" && rows === undefined && files.has(source.file);
  if (source.kind === "alphabet" && source.symbols < (chosen("view") === "cluster" ? 1 : 2))
    return <AlphabetInvitation />;
  return (
    <div class="trouble">
      <p role="alert">
        {rows === undefined && "file" in source && `“${source.name}”: `}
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
