// The workspace behind one element. It stores nothing, and all elements of a page share one worker.
import { computed, effect } from "@preact/signals";
import { type Core, compileCore, loadCore } from "../core/core.ts";
import { Bridge } from "../engine/bridge.ts";
import { Engine } from "../engine/engine.ts";
import { Characters } from "../store/characters.ts";
import { keyOf, LANDING, type Options } from "../store/document.ts";
import { Files } from "../store/files.ts";
import { decode, type Link } from "../store/link.ts";
import { randomId, Vault } from "../store/vault.ts";
import { stateOf } from "../workspace/figure.ts";
import { supplierOf } from "../workspace/supplier.ts";
import { Workspace } from "../workspace/workspace.ts";

export interface Given {
  attributes: Record<string, string>;
  /** A sample's name, a table's text or file, or rows as arrays or records. */
  data?: string | Blob | object[];
  /** What stands inside the element. */
  text: string;
}

/** The run's end, whatever step is on screen. */
export interface Result {
  labels: Int32Array;
  count: number;
  options: Options;
}

let shared: Promise<[Core, Bridge]> | undefined;

/** Without the indentation that a host's HTML gives it. */
function unindented(text: string): string {
  const lines = text.split("\n").filter((line) => line.trim());
  const indent = lines.reduce((least, line) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);
  return lines.map((line) => line.slice(indent)).join("\n");
}

function tableIn({ data, text }: Given): Blob | undefined {
  if (data instanceof Blob) return data;
  if (Array.isArray(data)) return new Blob([JSON.stringify(data)]);
  const table = unindented(data ?? text);
  return table.includes("\n") ? new Blob([table]) : undefined;
}

export class Figure {
  #asked?: { key: string; data: Given["data"]; done: Promise<void> };
  #files: string[] = [];
  #stops: (() => void)[] = [];

  private constructor(
    readonly workspace: Workspace,
    readonly onResult: (result: Result) => void,
  ) {}

  static async start(onResult: (result: Result) => void): Promise<Figure> {
    shared ??= loadCore().then((core) => [core, new Bridge(core.module)]);
    const [[core, bridge], vault, characters] = [await shared, new Vault("", ""), new Characters([])];
    const files = new Files(vault);
    const engine = new Engine(compileCore(), supplierOf(files, characters), bridge);
    return new Figure(new Workspace(core, engine, files, characters, vault, ""), onResult);
  }

  async #linkFor(given: Given): Promise<Omit<Link, "withheld">> {
    const [{ attributes, data }, table, { files, engine }] = [given, tableIn(given), this.workspace];
    const bare = { files: new Map<string, Blob>(), taught: [], play: "play" in attributes };
    if (attributes.state && !table) return decode(attributes.state);
    if (!table) return { ...bare, state: stateOf(typeof data === "string" ? { ...attributes, data } : attributes) };
    const source = { kind: "table", name: "The data", file: randomId() } as const;
    void files.add(source.file, table, "page");
    const { distances } = await engine.ask(source, { kind: "info" }).finally(() => files.forget(source.file));
    return { ...bare, files: new Map([[source.file, table]]), state: stateOf(attributes, source, distances) };
  }

  /** Starts afresh if it is `given` something else. A new class or style is nothing else. */
  show(given: Given): Promise<void> {
    const kept = Object.entries(given.attributes).filter(
      ([name]) => !/^(id|class|style|hidden|title|aria-.*|data-.*)$/.test(name),
    );
    const key = keyOf([kept, given.text]);
    if (this.#asked?.key === key && this.#asked.data === given.data) return this.#asked.done;
    const done: Promise<void> = this.#linkFor(given).then((link) =>
      this.#asked?.done === done ? this.#open(link) : this.#asked?.done,
    );
    this.#asked = { key, data: given.data, done };
    return done;
  }

  #open({ state, files: blobs, taught, play }: Omit<Link, "withheld">): void {
    const { characters, files, player, store } = this.workspace;
    for (const key of this.#files) files.forget(key);
    this.#files = [...blobs.keys()];
    for (const [key, blob] of blobs) void files.add(key, blob, "page");
    characters.apart.value = taught;
    player.stop();
    store.reset({
      ...LANDING,
      ...state,
      view: "cluster",
      lesson: null,
      present: false,
      figure: state.figure ?? { controls: [] },
    });
    if (play) player.playFrom(0);
    if (!this.#stops.length) this.#stops = [this.workspace.start(), this.#tellResults()];
  }

  #tellResults(): () => void {
    const { chosen, engine, run } = this.workspace;
    const isReady = computed(() => !run.isStale.value && !run.failure.value);
    let told = "";
    return effect(() => {
      const [source, options, changes, axes] = [chosen("source"), chosen("options"), chosen("changes"), chosen("axes")];
      const key = keyOf([source, options, changes]);
      if (!isReady.value || key === told) return;
      const controller = new AbortController();
      const tell = ({ buffer }: Uint8Array): void => {
        const labels = new Int32Array(buffer);
        told = key;
        this.onResult({
          labels,
          count: new Set(labels.filter((label) => label >= 0)).size,
          options: structuredClone(run.options.peek()),
        });
      };
      engine
        .ask(source, { kind: "labels", run: { options, changes, axes } }, { signal: controller.signal })
        .then(tell, () => {});
      return () => controller.abort();
    });
  }

  stop(): void {
    this.#asked = undefined;
    for (const stop of this.#stops) stop();
  }
}
