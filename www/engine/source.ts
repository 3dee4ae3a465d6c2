import type { Missing, Overrides, Role } from "../wasm.ts";

/** What has been decided about reading a file. */
export type Reading = Partial<Overrides>;

/** Which of the rows are used. */
interface Part {
  /** Only a random sample of this many. */
  most?: number;
  /** Only these classes. */
  classes?: number[];
  /** With `classes`, how many rows of each are for training. */
  trainingEach?: number;
  /** For the digits: readers learn from no pen-drawn ones. */
  scannedOnly?: boolean;
}

/** Where rows come from. A role that is null is guessed. */
export type Source = Part & { name: string } & (
    | { kind: "sample" }
    | { kind: "table"; file: string; reading?: Reading; roles?: (Role | null)[]; missing?: Missing }
    | { kind: "picture"; file: string; width: number }
  );

/** The key of the bytes that go with a source: its file or, for a sample, its prepared map if it has one. */
export function fileOf(source: Source): string {
  return source.kind === "sample" ? `map of ${source.name}` : source.file;
}

/** Prepared maps are for the default scaling, distance and map settings. */
export const PREPARED_MAP = { method: "kmeans" };
