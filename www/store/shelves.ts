// What stays in the browser until it is deleted.
import * as v from "valibot";
import { Draft, type Lesson } from "./document.ts";
import { Paper } from "./hand-in.ts";
import { Sheet } from "./questions.ts";

type About = Pick<Lesson, "id" | "title">;

/** Reading and writing throw where storage is refused, or holds what this version cannot read and must not overwrite. */
class Shelf<Schema extends v.GenericSchema> {
  readonly name: string;
  readonly version: number;
  readonly schema: Schema;

  constructor(name: string, version: number, schema: Schema) {
    this.name = name;
    this.version = version;
    this.schema = schema;
  }

  key(lesson?: About): string {
    return `clusterpad.${this.name}${lesson ? `.${lesson.id} ${lesson.title}` : ""}`;
  }

  get(lesson?: About): v.InferOutput<Schema> | null {
    const text = localStorage.getItem(this.key(lesson));
    if (text === null) return null;
    const stored = v.parse(v.looseObject({ version: v.literal(this.version) }), JSON.parse(text));
    return v.parse(this.schema, stored[this.name]);
  }

  set(value: v.InferOutput<Schema> | null, lesson?: About): void {
    this.get(lesson);
    if (value) localStorage.setItem(this.key(lesson), JSON.stringify({ version: this.version, [this.name]: value }));
    else localStorage.removeItem(this.key(lesson));
  }

  clear(): void {
    for (const key of Object.keys(localStorage)) if (key.startsWith(this.key())) localStorage.removeItem(key);
  }
}

export const shelves = {
  draft: new Shelf("draft", 1, Draft),
  /** For each lesson, those of all who have taken it here, the latest first. */
  sheets: new Shelf("sheets", 1, v.array(Sheet)),
  /** For each lesson, what has been handed in. */
  papers: new Shelf("papers", 1, v.array(Paper)),
};

/** What `use` gives, or nothing where it throws. Sandboxed frames and some private windows refuse all storage. */
export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function isAllowed(use: () => unknown): boolean {
  return ifAllowed(() => [use()]) !== undefined;
}
