// Opening the user's files. A file enters the document only once it has been read and stored, so a bad one costs nothing.
import { batch, computed, signal } from "@preact/signals";
import { catalogue } from "../catalogue.ts";
import type { Control, Progress } from "../engine/jobs.ts";
import { openFile, rejoin } from "../store/actions/data.ts";
import { reviseTable } from "../store/actions/table.ts";
import { fileOf, type NamedSource, same, type TableSource } from "../store/document.ts";
import { filesIn, sourcesInSteps } from "../store/own-data.ts";
import type { Edit } from "../store/store.ts";
import { randomId } from "../store/vault.ts";
import type { DataInfo } from "../wasm.ts";
import { shrunk } from "./pictures.ts";
import type { Workspace } from "./workspace.ts";

/** A File can no longer be read once it has been saved again on disk. */
function copyOf(file: File): Promise<Blob> {
  return new Response(file.stream())
    .blob()
    .catch(() => Promise.reject(new Error("It could not be read from the disk.")));
}

function joinedTo({ name }: File): string {
  return `The lesson's steps now use “${name}”. If it has changed since they were written, check their answers.`;
}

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
    const key = this.#keyFor(file);
    const isJoined = filesIn(this.workspace.store.document.peek()).includes(key);
    await this.#add({ kind: "table", name: file.name, file: key }, () => copyOf(file));
    if (isJoined && fileOf(this.workspace.chosen("source")) === key) this.workspace.ui.inform(joinedTo(file));
  }

  async picture(file: File): Promise<void> {
    const small = await shrunk(file);
    if (!small)
      return this.workspace.ui.warn(`“${file.name}” is not a picture that this browser can read. Try PNG or JPEG.`);
    const source = { kind: "picture", name: file.name, width: small.width, file: this.#keyFor(file) } as const;
    return this.#add(source, async () => small.pixels);
  }

  /** Takes a `file` of any name for the one that a lesson's `source` lacks, and says whether it will do. */
  async supply(source: NamedSource & { file: string }, file: File): Promise<boolean> {
    const { files, engine, ui } = this.workspace;
    try {
      if (file.size > catalogue.mostFileBytes) throw new Error("It is too large.");
      const blob = source.kind === "picture" ? (await shrunk(file))?.pixels : await copyOf(file);
      // Tried under a key of its own, since an engine would remember a wrong file under the lesson's.
      const trial = { ...source, file: randomId() };
      this.#tried.value = trial.file;
      void files.add(trial.file, blob ?? new Blob());
      await engine.ask(trial, { kind: "info" });
      await files.add(source.file, blob ?? new Blob());
      ui.inform(joinedTo(file));
      return true;
    } catch (error) {
      ui.warn(`“${file.name}” does not fit the lesson: ${(error as Error).message}`);
      return false;
    } finally {
      this.#tried.value = undefined;
    }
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
