// Opening the user's files. A file enters the document only once it has been read and stored, so a bad one costs nothing.
import { batch, computed, signal } from "@preact/signals";
import { catalogue } from "../catalogue.ts";
import type { Control, Progress } from "../engine/jobs.ts";
import { openFile, rejoin } from "../store/actions/data.ts";
import { reviseTable } from "../store/actions/table.ts";
import { fileOf, type NamedSource, same, type TableSource } from "../store/document.ts";
import { sourcesInSteps } from "../store/own-data.ts";
import type { Edit } from "../store/store.ts";
import { randomId } from "../store/vault.ts";
import type { DataInfo } from "../wasm.ts";
import type { Workspace } from "./workspace.ts";

/** A picture is shrunk to about this many pixels, each of which becomes a row. */
const MOST_PIXELS = 60_000;

export class Opening {
  readonly progress = signal<Progress | undefined>(undefined);
  /** The table whose reading the user is looking at, with their changes so far. */
  readonly reviewed = signal<TableSource | undefined>(undefined);
  /** The last file that was tried, which may yet be read otherwise. */
  readonly #tried = signal<string | undefined>(undefined);
  readonly file = computed(() => this.reviewed.value?.file ?? this.#tried.value);
  #controller?: AbortController;

  constructor(readonly workspace: Workspace) {}

  review(source?: TableSource): void {
    this.reviewed.value = source;
  }

  cancel(): void {
    this.#controller?.abort();
    this.progress.value = undefined;
    this.#tried.value = undefined;
  }

  /** Makes the edit that `work` ends with, unless something else is opened first. */
  async #open(source: NamedSource, work: (control: Control) => Promise<Edit>): Promise<void> {
    const { isFree, act, ui } = this.workspace;
    if (!isFree("data")) return;
    const controller = new AbortController();
    const onProgress = ({ fraction }: Partial<Progress>): void => {
      this.progress.value = { doing: `Reading “${source.name}”`, fraction };
    };
    batch(() => {
      this.cancel();
      this.#controller = controller;
      this.#tried.value = fileOf(source);
      onProgress({});
      ui.dismiss();
    });
    const outcome = await work({ signal: controller.signal, onProgress }).catch((error: Error) => error);
    if (controller.signal.aborted) return;
    batch(() => {
      this.progress.value = undefined;
      if (!(outcome instanceof Error)) return act(outcome);
      const canReview = source.kind === "table" && this.workspace.files.has(source.file);
      ui.warn(
        `“${source.name}”: ${outcome.message}`,
        canReview ? { label: "Choose how to read it", apply: () => this.review(source) } : undefined,
      );
    });
  }

  /** A lesson that lacks a file of this name takes this one for it. */
  #keyFor({ name }: File): string {
    const { store, files } = this.workspace;
    const keys = sourcesInSteps(store.document.peek())
      .filter((source) => source.name === name)
      .map(fileOf);
    return keys.find((key) => key !== undefined && !files.has(key)) ?? randomId();
  }

  #add(source: NamedSource & { file: string }, contents: () => Promise<Blob>): Promise<void> {
    const { files, engine, store } = this.workspace;
    return this.#open(source, async (control) => {
      const stored = files.add(source.file, await contents());
      const open = store.document.peek().source;
      const isLost =
        "file" in open && open.kind === source.kind && open.name === source.name && !(await files.get(open.file));
      const opened = isLost ? { ...open, file: source.file } : source;
      const [info] = await Promise.all([engine.ask(opened, { kind: "info" }, control), stored]);
      return isLost ? rejoin(opened) : openFile(source, info.distances);
    });
  }

  async table(file: File): Promise<void> {
    if (/\.html?$/i.test(file.name))
      return this.workspace.ui.warn(
        `“${file.name}” is a web page. A saved report or lesson opens by itself in a browser.`,
      );
    const megabytes = (bytes: number): number => Math.round(bytes / 2 ** 20);
    if (file.size > catalogue.mostFileBytes) {
      const limit = `at most ${megabytes(catalogue.mostFileBytes)} MB can be read`;
      return this.workspace.ui.warn(`“${file.name}” has ${megabytes(file.size)} MB, and ${limit}. Use a part of it.`);
    }
    // A copy, since a File can no longer be read once it has been saved again on disk.
    const copy = (): Promise<Blob> =>
      new Response(file.stream()).blob().catch(() => Promise.reject(new Error("It could not be read from the disk.")));
    return this.#add({ kind: "table", name: file.name, file: this.#keyFor(file) }, copy);
  }

  async picture(file: File): Promise<void> {
    const image = await createImageBitmap(file).catch(() => undefined);
    if (!image)
      return this.workspace.ui.warn(`“${file.name}” is not a picture that this browser can read. Try PNG or JPEG.`);
    const shrink = Math.min(1, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
    const [width, height] = [Math.ceil(image.width * shrink), Math.ceil(image.height * shrink)];
    const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const pixels = new Blob([context.getImageData(0, 0, width, height).data]);
    return this.#add({ kind: "picture", name: file.name, width, file: this.#keyFor(file) }, async () => pixels);
  }

  /** Shows data that are at hand, read as `source` says. */
  async revise(source: NamedSource): Promise<void> {
    const { engine, store } = this.workspace;
    const before = store.document.peek().source;
    if (same(source, before)) return;
    return this.#open(source, async (control) => {
      const describe = (which: NamedSource): Promise<DataInfo> => engine.ask(which, { kind: "info" }, control);
      const old = fileOf(before) === fileOf(source) ? await describe(before).catch(() => undefined) : undefined;
      const info = await describe(source);
      return old ? reviseTable(source, old, info) : openFile(source, info.distances);
    });
  }
}
