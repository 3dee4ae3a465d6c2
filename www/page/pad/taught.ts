// Characters that the user has taught, kept in the browser and in files of the same format.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { tell } from "../notice.tsx";
import { type Example, Examples, MOST_EXAMPLES } from "../share/format.ts";

const KEY = "clusterpad.characters";
const FORMAT = "clusterpad-characters";
const VERSION = 1;

export const taught = signal<Example[]>([]);
/** False where the browser keeps nothing, or holds characters that this version must not overwrite. */
export const isRemembered = signal(true);

export function toFile(examples: Example[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, examples });
}

function fromFile(text: string): Example[] {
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

/** Edits what is stored now, since other tabs and embeds may have added to it. */
function edit(change: (examples: Example[]) => Example[]): void {
  if (change(taught.peek()).length > Math.max(MOST_EXAMPLES, taught.peek().length)) {
    tell(`At most ${MOST_EXAMPLES} examples can be taught. Forget some first.`);
    return;
  }
  taught.value = change(taught.peek());
  try {
    localStorage.setItem(KEY, toFile(v.parse(Examples, change(stored()))));
  } catch {
    isRemembered.value = false;
  }
}

export function teach(examples: Example[]): void {
  edit((known) => merged(known, examples));
}

/** For characters that come with a link or a lesson: they last for this visit only. */
export function borrow(examples: Example[]): void {
  taught.value = merged(examples, taught.peek());
}

export function forget(name: string): void {
  const gone = taught.peek().filter((example) => example.name === name);
  edit((known) => known.filter((example) => example.name !== name));
  tell(`“${name}” is forgotten.`, { label: "Undo", apply: () => teach(gone) });
}

export async function openCharacters(file: File): Promise<void> {
  try {
    teach(fromFile(await file.text()));
  } catch (error) {
    tell(`“${file.name}” cannot be opened: ${(error as Error).message}.`);
  }
}

export function rememberTaught(): void {
  try {
    taught.value = stored();
  } catch {
    isRemembered.value = false;
  }
}
