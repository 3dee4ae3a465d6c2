// Characters that the user has taught, kept in the browser and in files of the same format.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { type Example, Examples, MOST_EXAMPLES } from "./document.ts";

const KEY = "clusterpad.characters";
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
  const text = localStorage.getItem(KEY);
  return text ? fromFile(text) : [];
}

function merged(examples: Example[], more: Example[]): Example[] {
  return [
    ...new Map(
      [...examples, ...more].map((example) => [
        JSON.stringify([example.name, example.strokes, example.cells]),
        example,
      ]),
    ).values(),
  ];
}

export class Characters {
  readonly taught = signal<Example[]>([]);
  /** False where the browser keeps nothing, or holds characters that this version must not overwrite. */
  readonly isRemembered = signal(true);

  constructor() {
    this.#inStorage(() => {
      this.taught.value = stored();
    });
  }

  #inStorage(use: () => void): void {
    try {
      use();
    } catch {
      this.isRemembered.value = false;
    }
  }

  /** Edits what is stored now, since other tabs and embeds may have added to it. */
  #edit(change: (examples: Example[]) => Example[]): void {
    const known = this.taught.peek();
    if (change(known).length > Math.max(MOST_EXAMPLES, known.length)) {
      throw new Error(`at most ${MOST_EXAMPLES} examples can be taught, so forget some first`);
    }
    this.taught.value = change(known);
    this.#inStorage(() => localStorage.setItem(KEY, toFile(v.parse(Examples, change(stored())))));
  }

  teach(examples: Example[]): void {
    this.#edit((known) => merged(known, examples));
  }

  /** For characters that come with a link or a lesson: they last for this visit only. */
  borrow(examples: Example[]): void {
    this.taught.value = merged(examples, this.taught.peek());
  }

  /** Returns the examples that it forgot. */
  forget(name: string): Example[] {
    const gone = this.taught.peek().filter((example) => example.name === name);
    this.#edit((known) => known.filter((example) => example.name !== name));
    return gone;
  }

  forgetAll(): void {
    this.taught.value = [];
    this.#inStorage(() => localStorage.removeItem(KEY));
  }
}
