// Characters that the user has taught, kept in the browser and in files of the same format.
import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { fingerprint } from "../wasm.ts";
import { type AlphabetSource, type Example, Examples, MOST_EXAMPLES, type Teaching } from "./document.ts";

export const CHARACTERS_KEY = "clusterpad.characters";
const FORMAT = "clusterpad-characters";
const VERSION = 1;

export function toFile(examples: Example[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, examples });
}

export function fromFile(text: string): Example[] {
  const Header = v.object({ format: v.literal(FORMAT), version: v.number(), examples: v.unknown() });
  const file = v.safeParse(v.pipe(v.string(), v.parseJson(), Header), text);
  if (!file.success) throw new Error("it is not a file of Clusterpad characters");
  if (file.output.version > VERSION) throw new Error("it is from a later version of Clusterpad");
  if (!v.is(Examples, file.output.examples)) throw new Error("it is damaged");
  return file.output.examples;
}

function stored(): Example[] {
  const text = localStorage.getItem(CHARACTERS_KEY);
  return text ? fromFile(text) : [];
}

function contentOf({ name, strokes, cells }: Example): string {
  return JSON.stringify([name, strokes, cells]);
}

function merged(examples: Example[], more: Example[]): Example[] {
  return [...new Map([...examples, ...more].map((example) => [contentOf(example), example])).values()];
}

export class Characters {
  readonly #own = signal<Example[]>([]);
  /** Those that came with a link or a lesson last for this visit only. */
  readonly #borrowed = signal<Example[]>([]);
  /** An alphabet that came with a link stands in for all others, so that a whole class has the same data. */
  readonly apart = signal<Example[] | undefined>(undefined);
  readonly taught = computed(() => this.apart.value ?? merged(this.#borrowed.value, this.#own.value));
  readonly names = computed(() => [...new Set(this.taught.value.map(({ name }) => name))]);
  /** False where the browser keeps nothing, or holds characters that this version must not overwrite. */
  readonly isRemembered = signal(true);

  /** The taught characters as data. */
  readonly source = computed(
    (): AlphabetSource => ({
      kind: "alphabet",
      name: "Your alphabet",
      edition: fingerprint(this.taught.value.map(contentOf).join()),
      symbols: this.names.value.length,
    }),
  );

  /** With a `given` alphabet, the browser's own characters are never read. */
  constructor(given?: Example[]) {
    this.apart.value = given;
    if (!given) this.refresh();
  }

  #inStorage(use: () => void): void {
    try {
      use();
    } catch {
      this.isRemembered.value = false;
    }
  }

  /** Takes up what other tabs and embeds have taught or forgotten. */
  refresh(): void {
    if (!this.isRemembered.peek()) return;
    this.#inStorage(() => {
      this.#own.value = stored();
    });
  }

  /** Those of the `examples` that are not taught yet. */
  unknown(examples: Example[]): Example[] {
    const known = new Set(this.taught.peek().map(contentOf));
    return examples.filter((example) => !known.has(contentOf(example)));
  }

  change({ taught, forgotten }: Teaching): void {
    const gone = new Set(forgotten.map(contentOf));
    const others = (known: Example[]): Example[] => known.filter((example) => !gone.has(contentOf(example)));
    this.refresh();
    const [apart, own] = [this.apart.peek(), this.#own.peek()];
    const changed = merged(others(apart ?? own), taught);
    if (changed.length > MOST_EXAMPLES)
      throw new Error(`at most ${MOST_EXAMPLES} examples can be taught, so forget some first`);
    (apart ? this.apart : this.#own).value = v.parse(Examples, changed);
    this.#borrowed.value = others(this.#borrowed.peek());
    if (!apart && this.isRemembered.peek())
      this.#inStorage(() => localStorage.setItem(CHARACTERS_KEY, toFile(changed)));
  }

  /** `areData` if they are a link's alphabet. */
  borrow(examples: Example[], areData: boolean): void {
    if (areData && examples.length) this.apart.value = examples;
    else this.#borrowed.value = merged(this.#borrowed.peek(), examples);
  }

  forgetAll(): void {
    [this.#own.value, this.#borrowed.value, this.apart.value] = [[], [], undefined];
    this.#inStorage(() => localStorage.removeItem(CHARACTERS_KEY));
  }
}
