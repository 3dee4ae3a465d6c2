// Routes questions to workers. A wasm memory never shrinks, so each large file gets a worker that ends with it.
import type { Request, Source } from "../wasm.ts";
import { Bridge } from "./bridge.ts";
import type { Control } from "./jobs.ts";
import type { Answer } from "./messages.ts";

const LARGE_BYTES = 2 ** 20;

/** Where an engine gets the bytes that go with a source. */
export interface Supplier {
  sizeOf(source: Source): number;
  fileOf(source: Source): Promise<Blob | undefined>;
}

let clients = 0;

export class Engine {
  readonly #client = clients++;
  readonly #shared: Bridge;
  readonly #byFile = new Map<string, Bridge>();
  #isWanted = (_file: string): boolean => true;

  /** Engines with the same `borrowed` worker use it for all but large files. */
  constructor(
    readonly module: WebAssembly.Module | Promise<WebAssembly.Module>,
    readonly supplier: Supplier,
    readonly borrowed?: Bridge,
    readonly owner?: Engine,
  ) {
    this.#shared = borrowed ?? new Bridge(module);
  }

  /** Starts a worker ahead of the first question. */
  async start(): Promise<void> {
    await this.#shared.connection();
  }

  /** An engine with a worker of its own. A large file stays in this one's worker, so that it is held only once. */
  another(): Engine {
    return new Engine(this.module, this.supplier, undefined, this);
  }

  async ask<R extends Request>(source: Source, request: R, control: Control = {}): Promise<Answer<R["kind"]>> {
    // A field that is there but undefined would not get the core's default.
    const plain: Source = JSON.parse(JSON.stringify(source));
    try {
      const question = { client: this.#client, source: plain, request };
      const response = await this.#bridgeFor(source).ask(question, this.supplier.fileOf(source), control);
      if (response.kind !== request.kind) throw new Error(`Asked for ${request.kind}, and got ${response.kind}.`);
      return response.value as Answer<R["kind"]>;
    } finally {
      (this.owner ?? this).#endUnwanted();
    }
  }

  isLarge(source: Source): boolean {
    return "file" in source && this.supplier.sizeOf(source) >= LARGE_BYTES;
  }

  #bridgeFor(source: Source): Bridge {
    if (!("file" in source && this.isLarge(source))) return this.#shared;
    if (this.owner) return this.owner.#bridgeFor(source);
    const bridge = this.#byFile.get(source.file) ?? new Bridge(this.module);
    this.#byFile.set(source.file, bridge);
    return bridge;
  }

  /** Ends the workers of all other files, as soon as they have answered. */
  keepOnly(files: (string | undefined)[]): void {
    this.#isWanted = (file) => files.includes(file);
    this.#endUnwanted();
  }

  #endUnwanted(): void {
    for (const [file, bridge] of this.#byFile) {
      if (!bridge.isIdle || this.#isWanted(file)) continue;
      bridge.close();
      this.#byFile.delete(file);
    }
  }

  close(): void {
    for (const bridge of this.#byFile.values()) bridge.close();
    if (this.owner) for (const bridge of this.owner.#byFile.values()) bridge.leave(this.#client);
    if (this.borrowed) this.borrowed.leave(this.#client);
    else this.#shared.close();
  }
}
