import { Engine } from "./engine.ts";
import type { Progress } from "./jobs.ts";
import type { FromEngine, ToEngine } from "./messages.ts";

function buffersOf(answer: unknown): ArrayBuffer[] {
  return (ArrayBuffer.isView(answer) ? [answer] : Object.values(answer ?? {})).flatMap((field) =>
    ArrayBuffer.isView(field) ? [field.buffer as ArrayBuffer] : [],
  );
}

/** An engine behind messages, in a worker or, where workers are forbidden, in the page. */
export function serve(
  send: (message: FromEngine, transfer?: ArrayBuffer[]) => void,
): (message: ToEngine) => Promise<void> {
  const engine = new Engine();
  const running = new Map<number, AbortController>();
  return async (message) => {
    if (message.kind === "file") return void engine.shelf.files.set(message.key, message.bytes);
    if (message.kind === "cancel") return running.get(message.id)?.abort();
    const { id, question, source, details } = message;
    const controller = new AbortController();
    const onProgress = (progress: Progress): void => send({ kind: "progress", id, progress });
    running.set(id, controller);
    try {
      const answer = await Reflect.apply(engine[question], engine, [
        { signal: controller.signal, onProgress },
        source,
        ...details,
      ]);
      send({ kind: "answer", id, answer }, buffersOf(answer));
    } catch (error) {
      const { message, rowLimit } = error as Error & { rowLimit?: number };
      send(error instanceof WebAssembly.RuntimeError ? { kind: "crash" } : { kind: "refusal", id, message, rowLimit });
    } finally {
      running.delete(id);
    }
  };
}
