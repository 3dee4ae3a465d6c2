import type { JSX } from "preact";
import { Crash, Refusal } from "../../engine/bridge.ts";
import { setSubset } from "../../store/actions/run.ts";
import { Cancelled } from "../../ui/async.ts";
import { grouped } from "../../ui/format.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** A slow run is offered the first of these samples that has fewer rows. */
const QUICK_ROWS = [10_000, 2000];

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

/** Runs again on a sample of the `rows`, or of as many as are the `limit`. */
export function SampleButton({ rows = 0, limit }: { rows?: number; limit?: number }): JSX.Element | null {
  const { act, isFree } = useWorkspace();
  const most = limit ?? QUICK_ROWS.find((quick) => quick < rows);
  return most !== undefined && isFree("data") ? (
    <button type="button" class="primary" onClick={() => act(setSubset({ most }))}>
      Use {grouped(most)} random rows
    </button>
  ) : null;
}

/** Why there is no result, and the ways on. */
export function Trouble({ error, rows, onRetry }: Props): JSX.Element {
  const { chosen, isFree, opening, files } = useWorkspace();
  const [source, isCancelled] = [chosen("source"), error instanceof Cancelled];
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
        <SampleButton rows={isCancelled ? rows : 0} limit={error instanceof Refusal ? error.rowLimit : undefined} />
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
