import { type Glimpse, type Host, type Response, Session } from "../wasm.ts";
import { drive, type Progress } from "./jobs.ts";
import type { FromEngine, ToEngine } from "./messages.ts";

const NO_FILE = "The file is no longer in this browser. Open it again to go on where you were.";

const GLIMPSE_MS = 500;

function buffersOf(value: Response["value"] | Glimpse): ArrayBuffer[] {
  const fields: unknown[] = ArrayBuffer.isView(value) ? [value] : Object.values(value ?? {});
  return fields.flatMap((field) => (ArrayBuffer.isView(field) ? [field.buffer as ArrayBuffer] : []));
}

export function failureOf(id: number, error: Error & { rowLimit?: number }): FromEngine {
  if (error.name === "Panic") return { kind: "crash", panic: error.message };
  if (error instanceof WebAssembly.RuntimeError) return { kind: "crash" };
  return { kind: "refusal", id, message: error.message, rowLimit: error.rowLimit };
}

/** Steps are glimpsed slowly enough to be read, and so seldom that they take a fifth of the time at most. */
function watcherOf(patienceMs: number, show: Host["show"]): Omit<Host, "file"> {
  let [due, asked] = [performance.now() + patienceMs, 0];
  return {
    wantsStep() {
      asked = performance.now();
      return asked > due;
    },
    show(glimpse) {
      if (glimpse.picture) due = performance.now() + Math.max(GLIMPSE_MS, 4 * (performance.now() - asked));
      show(glimpse);
    },
  };
}

/** Sessions behind messages, in a worker or, where workers are forbidden, in the page. */
export function serve(
  send: (message: FromEngine, transfer?: ArrayBuffer[]) => void,
): (message: ToEngine) => Promise<void> {
  const sessions = new Map<number, Session>();
  const running = new Map<number, AbortController>();
  return async (message) => {
    if (message.kind === "cancel") return running.get(message.id)?.abort();
    if (message.kind === "leave") {
      sessions.get(message.client)?.free();
      sessions.delete(message.client);
      return;
    }
    const { id, client, source, request, file, patienceMs = Number.POSITIVE_INFINITY } = message;
    const controller = new AbortController();
    const onProgress = (progress: Progress): void => send({ kind: "progress", id, progress });
    const host: Host = {
      file: () => file?.arrayBuffer() ?? Promise.reject(new Error(NO_FILE)),
      ...watcherOf(patienceMs, (glimpse) => send({ kind: "glimpse", id, glimpse }, buffersOf(glimpse))),
    };
    running.set(id, controller);
    try {
      const session = sessions.get(client) ?? sessions.values().next().value?.sibling() ?? new Session();
      sessions.set(client, session);
      const response = await drive<Response>(session.answer(source, request, host), {
        signal: controller.signal,
        onProgress,
      });
      send({ kind: "response", id, response }, buffersOf(response.value));
    } catch (error) {
      send(failureOf(id, error as Error));
    } finally {
      running.delete(id);
    }
  };
}
