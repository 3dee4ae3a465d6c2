// The page's side of an engine: questions as promises, with progress, cancelling and restarts.
import workerScript from "../../build/worker.txt";
import type { Bytes } from "../bytes.ts";
import type { Control } from "./jobs.ts";
import type { Answer, Details, FromEngine, Question, ToEngine } from "./messages.ts";
import { serve } from "./serve.ts";
import { fileOf, type Source } from "./source.ts";

/** The files that the user has opened, and prepared maps. The page keeps them, so they outlive any worker. */
export const files = new Map<string, Bytes>();

/** An engine's refusal. With `rowLimit`, a sample of that many rows would do. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly rowLimit?: number,
  ) {
    super(message);
  }
}

interface Pending extends Control {
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
}

type Send = (message: ToEngine) => void;

const CRASHED =
  "The computation stopped, probably for lack of memory. Your data and settings are kept; try fewer rows or columns.";
let workerUrl: string | undefined;

export class Bridge {
  #connection?: Promise<Send>;
  #worker?: Worker;
  readonly #sentFiles = new Set<string>();
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;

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
      this.close(new Refusal(CRASHED));
      return;
    }
    const pending = this.#pending.get(message.id);
    if (message.kind === "progress") pending?.onProgress?.(message.progress);
    else if (message.kind === "answer") pending?.resolve(message.answer);
    else pending?.reject(new Refusal(message.message, message.rowLimit));
  }

  /** Ends the worker and fails what was asked of it. The next question starts a new one. */
  close(reason = new Error("Closed.")): void {
    this.#worker?.terminate();
    this.#connection = undefined;
    this.#sentFiles.clear();
    for (const pending of this.#pending.values()) pending.reject(reason);
  }

  async ask<Q extends Question>(
    question: Q,
    control: Control,
    source: Source,
    ...details: Details<Q>
  ): Promise<Answer<Q>> {
    const send = await this.connection();
    control.signal?.throwIfAborted();
    const key = fileOf(source);
    const bytes = !this.#sentFiles.has(key) && files.get(key);
    if (bytes) {
      send({ kind: "file", key, bytes });
      this.#sentFiles.add(key);
    }
    const id = this.#nextId++;
    const cancel = (): void => {
      send({ kind: "cancel", id });
      this.#pending.get(id)?.reject(control.signal?.reason);
    };
    control.signal?.addEventListener("abort", cancel);
    try {
      return (await new Promise<unknown>((resolve, reject) => {
        this.#pending.set(id, { ...control, resolve, reject });
        send({ kind: "ask", id, question, source, details });
      })) as Answer<Q>;
    } finally {
      this.#pending.delete(id);
      control.signal?.removeEventListener("abort", cancel);
    }
  }
}
