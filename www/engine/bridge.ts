// The page's side of one worker: questions as promises, with progress, cancelling and restarts.
import workerScript from "../../build/worker.txt";
import type { Response } from "../wasm.ts";
import type { Control } from "./jobs.ts";
import type { Asked, FromEngine, ToEngine } from "./messages.ts";
import { serve } from "./serve.ts";

/** An engine's refusal. With `rowLimit`, a sample of that many rows would do. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly rowLimit?: number,
  ) {
    super(message);
  }
}

/** The worker died. The next question starts a new one. */
export class Crash extends Error {}

interface Pending extends Control {
  resolve: (response: Response) => void;
  reject: (error: unknown) => void;
}

type Send = (message: ToEngine) => void;

const OUT_OF_MEMORY =
  "The computation stopped, probably for lack of memory. Your data and settings are kept; try fewer rows or columns.";
let workerUrl: string | undefined;

export class Bridge {
  #connection?: Promise<Send>;
  #worker?: Worker;
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;
  #asking = 0;

  constructor(readonly module: WebAssembly.Module | Promise<WebAssembly.Module>) {}

  /** Starts the worker, if that has not been done. */
  connection(): Promise<Send> {
    this.#connection ??= this.#connect();
    return this.#connection;
  }

  #connect(): Promise<Send> {
    return new Promise((connected) => {
      const inPage = (): void => connected(serve((message) => this.#receive(message)));
      try {
        workerUrl ??= URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
        const worker = new Worker(workerUrl);
        worker.onerror = inPage;
        worker.onmessage = () => {
          worker.onmessage = ({ data }: MessageEvent<FromEngine>) => this.#receive(data);
          worker.onerror = () => this.#receive({ kind: "crash" });
          connected((message) => worker.postMessage(message));
        };
        Promise.resolve(this.module)
          .then((module) => worker.postMessage(module))
          .catch(inPage);
        this.#worker = worker;
      } catch {
        inPage();
      }
    });
  }

  #receive(message: FromEngine): void {
    if (message.kind === "ready") return;
    if (message.kind === "crash") {
      this.close(new Crash(message.panic ? `${message.panic}. Your data and settings are kept.` : OUT_OF_MEMORY));
      return;
    }
    const pending = this.#pending.get(message.id);
    if (message.kind === "progress") pending?.onProgress?.(message.progress);
    else if (message.kind === "glimpse") pending?.onGlimpse?.(message.glimpse);
    else if (message.kind === "response") pending?.resolve(message.response);
    else pending?.reject(new Refusal(message.message, message.rowLimit));
  }

  /** Ends the worker and fails what was asked of it. The next question starts a new one. */
  close(reason = new Error("Closed.")): void {
    this.#worker?.terminate();
    this.#connection = undefined;
    for (const pending of this.#pending.values()) pending.reject(reason);
  }

  /** Frees what the worker keeps for one `client`. */
  leave(client: number): void {
    void this.#connection?.then((send) => send({ kind: "leave", client }));
  }

  get isIdle(): boolean {
    return this.#asking === 0;
  }

  async ask(question: Asked, file: Promise<Blob | undefined>, control: Control): Promise<Response> {
    this.#asking++;
    try {
      const [send, blob] = await Promise.all([this.connection(), file]);
      return await this.#exchange(send, { ...question, file: blob, patienceMs: control.patienceMs }, control);
    } finally {
      this.#asking--;
    }
  }

  async #exchange(send: Send, question: Asked, control: Control): Promise<Response> {
    control.signal?.throwIfAborted();
    const id = this.#nextId++;
    const cancel = (): void => {
      send({ kind: "cancel", id });
      this.#pending.get(id)?.reject(control.signal?.reason);
    };
    control.signal?.addEventListener("abort", cancel);
    try {
      return await new Promise<Response>((resolve, reject) => {
        this.#pending.set(id, { ...control, resolve, reject });
        send({ kind: "ask", id, ...question });
      });
    } finally {
      this.#pending.delete(id);
      control.signal?.removeEventListener("abort", cancel);
    }
  }
}
