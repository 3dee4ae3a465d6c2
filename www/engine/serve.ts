import { type Host, type Response, Session } from "../wasm.ts";
import { drive, type Progress } from "./jobs.ts";
import type { FromEngine, ToEngine } from "./messages.ts";

const NO_FILE = "The file is no longer in this browser. Open it again to go on where you were.";

function buffersOf({ value }: Response): ArrayBuffer[] {
  const fields: unknown[] = ArrayBuffer.isView(value) ? [value] : Object.values(value ?? {});
  return fields.flatMap((field) => (ArrayBuffer.isView(field) ? [field.buffer as ArrayBuffer] : []));
}

export function failureOf(id: number, error: Error & { rowLimit?: number }): FromEngine {
  if (error.name === "Panic") return { kind: "crash", panic: error.message };
  if (error instanceof WebAssembly.RuntimeError) return { kind: "crash" };
  return { kind: "refusal", id, message: error.message, rowLimit: error.rowLimit };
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
    const { id, client, source, request, file } = message;
    const controller = new AbortController();
    const onProgress = (progress: Progress): void => send({ kind: "progress", id, progress });
    const host: Host = {
      file: () => file?.arrayBuffer() ?? Promise.reject(new Error(NO_FILE)),
      preview: (layout) => send({ kind: "preview", id, layout }),
    };
    running.set(id, controller);
    try {
      const session = sessions.get(client) ?? new Session();
      sessions.set(client, session);
      const response = await drive<Response>(session.answer(source, request, host), {
        signal: controller.signal,
        onProgress,
      });
      send({ kind: "response", id, response }, buffersOf(response));
    } catch (error) {
      send(failureOf(id, error as Error));
    } finally {
      running.delete(id);
    }
  };
}
