/** Where rows come from. With `most`, only a random sample of them is used. */
export type Source = { name: string; most?: number } & (
  | { kind: "sample" }
  | { kind: "table"; file: string }
  | { kind: "picture"; file: string; width: number }
);

/** The key of the bytes that go with a source: its file or, for a sample, its prepared map if it has one. */
export function fileOf(source: Source): string {
  return source.kind === "sample" ? `map of ${source.name}` : source.file;
}

/** Prepared maps are for the default scaling, distance and map settings. */
export const PREPARED_MAP = { method: "kmeans" };
