// The document and its history.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Doc, LANDING, same, type Teaching } from "./document.ts";

const MOST_UNDOS = 200;

/** The only way to change a document. `actions/` has them all. */
export interface Edit {
  /** What Undo says that it reverses. An edit without a name only looks around, and is no step to undo. */
  name?: string;
  /** Edits in a row with the same token, such as the points of one stroke, are one step. */
  merge?: unknown;
  /** Whether the run plays on from the step that the edit sets. */
  plays?: boolean;
  /** Whether it starts the run afresh, so that the user is told if that clears their work in the map. */
  restarts?: boolean;
  teaching?: Teaching;
  apply(document: Doc): Partial<Doc>;
}

/** The fields that an edit changed, as they are on its other side. */
export interface Patch {
  name: string;
  fields: Partial<Doc>;
  /** What takes the taught characters there. */
  teaching?: Teaching;
}

export interface History {
  /** The next to undo is last. */
  past: Patch[];
  /** The next to redo is last. */
  future: Patch[];
}

function reversed(teaching?: Teaching): Pick<Patch, "teaching"> {
  return teaching ? { teaching: { taught: teaching.forgotten, forgotten: teaching.taught } } : {};
}

function fieldsOf(document: Doc, keys: string[]): Partial<Doc> {
  return Object.fromEntries(keys.map((key) => [key, document[key as keyof Doc]]));
}

export class Store {
  readonly #document = signal(LANDING);
  readonly #history = signal<History>({ past: [], future: [] });
  readonly #fields = new Map<keyof Doc, ReadonlySignal<unknown>>();
  #merge: unknown;

  get document(): ReadonlySignal<Doc> {
    return this.#document;
  }

  get history(): ReadonlySignal<History> {
    return this.#history;
  }

  /** One field, read so that a component is not redrawn when the others change. */
  field<K extends keyof Doc>(key: K): Doc[K] {
    if (!this.#fields.has(key))
      this.#fields.set(
        key,
        computed(() => this.#document.value[key]),
      );
    return this.#fields.get(key)?.value as Doc[K];
  }

  /** Fields that come out equal keep their identity, so an edit that changes nothing is nothing to undo or redo. */
  apply({ name, merge, teaching, apply }: Edit): void {
    const before = this.#document.peek();
    const changed = Object.entries(apply(before)).filter(([key, value]) => !same(value, before[key as keyof Doc]));
    if (!changed.length && !teaching) return;
    const keys = changed.map(([key]) => key);
    batch(() => {
      this.#document.value = { ...before, ...Object.fromEntries(changed) };
      if (!name || (!teaching && keys.every((key) => key === "step"))) return;
      const { past } = this.#history.peek();
      const merged = merge !== undefined && merge === this.#merge ? past.at(-1) : undefined;
      // The view and the step go with every patch, so that what is undone can be seen.
      const patch = {
        name,
        fields: { ...fieldsOf(before, ["view", "step", ...keys]), ...merged?.fields },
        ...reversed(teaching),
      };
      this.#history.value = { past: [...(merged ? past.slice(0, -1) : past), patch].slice(-MOST_UNDOS), future: [] };
      this.#merge = merge;
    });
  }

  undo(): void {
    this.#travel("past", "future");
  }

  redo(): void {
    this.#travel("future", "past");
  }

  #travel(from: keyof History, to: keyof History): void {
    const [document, history] = [this.#document.peek(), this.#history.peek()];
    const patch = history[from].at(-1);
    if (!patch) return;
    const back = {
      name: patch.name,
      fields: fieldsOf(document, Object.keys(patch.fields)),
      ...reversed(patch.teaching),
    };
    this.#merge = undefined;
    batch(() => {
      this.#document.value = { ...document, ...patch.fields };
      this.#history.value = { ...history, [from]: history[from].slice(0, -1), [to]: [...history[to], back] };
    });
  }

  /** Forgets the `count` oldest steps. */
  forgetOldest(count: number): void {
    const history = this.#history.peek();
    this.#history.value = { ...history, past: history.past.slice(count) };
  }

  /** Starts afresh from `document`. */
  reset(document: Doc, history: History = { past: [], future: [] }): void {
    this.#merge = undefined;
    batch(() => {
      this.#document.value = document;
      this.#history.value = history;
    });
  }
}
