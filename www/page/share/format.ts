// The stored form of a state, in links, saved pages and lessons. A field that is left out has the
// default given here, so these defaults are part of the format and must never change.
import * as v from "valibot";

export const VERSION = 2;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1));
const Finite = v.pipe(v.number(), v.finite());
const Names = v.array(v.string());

export const MOST_EXAMPLES = 500;
export const LONGEST_NAME = 24;

const Coordinate = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
const Strokes = v.pipe(
  v.array(v.array(v.tuple([Coordinate, Coordinate]))),
  v.check((strokes) => strokes.flat().length <= 100_000),
);
const Cells = v.pipe(v.array(v.pipe(Count, v.maxValue(63))), v.maxLength(64));

/** Taught characters. */
export const Examples = v.pipe(
  v.array(
    v.object({ name: v.pipe(v.string(), v.nonEmpty(), v.maxLength(LONGEST_NAME)), strokes: Strokes, cells: Cells }),
  ),
  v.maxLength(MOST_EXAMPLES),
);
export type Example = v.InferOutput<typeof Examples>[number];

/** The core checks all options; these are the ones that the page also reads. */
const Options = v.looseObject({
  method: v.string(),
  without: v.optional(v.array(Count)),
  bounds: v.optional(v.array(Finite)),
});

const Part = {
  name: v.string(),
  most: v.optional(Count),
  classes: v.optional(v.array(Count)),
  trainingEach: v.optional(Count),
  scannedOnly: v.optional(v.boolean()),
};
const Reading = v.partial(
  v.object({
    separator: v.picklist(["comma", "semicolon", "tab", "bar", "spaces", "gaps", "none"]),
    decimal: v.picklist(["point", "comma"]),
    encoding: v.string(),
    header: Count,
    sheet: v.string(),
    transpose: v.boolean(),
    missing: Names,
    distances: v.boolean(),
    keepLines: v.boolean(),
    columns: v.array(v.partial(v.object({ kind: v.picklist(["number", "text"]), missing: Names }))),
    firstRelease: v.boolean(),
  }),
);
const Source = v.variant("kind", [
  v.object({ ...Part, kind: v.literal("sample") }),
  v.object({ ...Part, kind: v.literal("picture"), file: v.string(), width: Count }),
  v.object({
    ...Part,
    kind: v.literal("table"),
    file: v.string(),
    reading: v.optional(Reading),
    roles: v.optional(v.array(v.nullable(v.picklist(["feature", "class", "name", "ignored", "distance"])))),
    missing: v.optional(v.picklist(["mean", "median", "dropRows", "dropColumns"])),
  }),
]);

const Action = v.variant("kind", [
  v.object({ kind: v.literal("rows"), values: v.array(Finite) }),
  v.object({ kind: v.literal("place"), prototype: v.optional(Count), at: v.array(Finite) }),
  v.object({ kind: v.literal("remove"), prototype: Count }),
  v.object({ kind: v.literal("resize"), prototype: Count, radius: Finite }),
  v.object({ kind: v.literal("cut"), clusters: Count }),
]);

const Axes = v.variant("kind", [
  v.object({ kind: v.picklist(["auto", "pca", "solid", "map"]) }),
  v.object({ kind: v.literal("columns"), x: Count, y: Count }),
]);

const Readers = v.object({
  open: v.optional(v.string(), "clusters"),
  options: v.optional(v.record(v.string(), Options), {}),
  query: v.optional(
    v.variant("kind", [
      v.object({ kind: v.literal("heldOut"), row: Count }),
      v.object({ kind: v.literal("place"), place: v.tuple([Finite, Finite]) }),
    ]),
    { kind: "heldOut", row: 0 },
  ),
  texts: v.optional(v.nullable(v.array(v.object({ name: v.string(), class: v.string(), body: v.string() }))), null),
});

const Comparison = v.object({
  tab: v.optional(v.picklist(["pair", "grid", "features", "thesis"]), "pair"),
  rival: v.optional(Options, { method: "kmeans" }),
  methods: v.optional(Names, ["kmeans", "divisive"]),
  distances: v.optional(Names, ["euclidean", "manhattan", "cosine"]),
  ks: v.optional(v.array(Finite), []),
  seeds: v.optional(Finite, 5),
  measure: v.optional(v.picklist(["eval12", "purity", "ari", "nmi", "silhouette"])),
});

/** What a lesson's step sets. */
export const Scene = v.object({
  view: v.optional(v.picklist(["cluster", "read", "compare"]), "cluster"),
  source: v.optional(Source, { kind: "sample", name: "digits" }),
  options: v.optional(Options, { method: "kmeans" }),
  changes: v.optional(v.array(v.object({ step: Count, action: Action })), []),
  step: v.optional(v.nullable(Count), null),
  axes: v.optional(Axes, { kind: "auto" }),
  colour: v.optional(v.picklist(["auto", "cluster", "class"]), "auto"),
  alphabet: v.optional(v.picklist(["digits", "capitals"]), "digits"),
  strokes: v.optional(Strokes, []),
  cells: v.optional(Cells, []),
  read: v.optional(Readers, {}),
  compare: v.optional(Comparison, {}),
  folds: v.optional(v.record(v.string(), v.boolean()), {}),
});

export const Whole = v.object({
  ...Scene.entries,
  parts: v.optional(v.record(v.string(), v.picklist(["locked", "hidden"])), {}),
  present: v.optional(v.boolean(), false),
  lesson: v.optional(
    v.nullable(v.object({ markdown: v.optional(v.string()), name: v.optional(v.string()), step: Count })),
    null,
  ),
  draft: v.optional(v.nullable(v.string()), null),
});

export const Saved = v.object({
  state: Whole,
  /** Opened files by their keys, in base64. */
  files: v.optional(v.record(v.string(), v.pipe(v.string(), v.regex(/^[A-Za-z0-9+/]*={0,2}$/))), {}),
  taught: v.optional(Examples, []),
  play: v.optional(v.boolean(), false),
  /** The state was about the user's own data, which were left out. */
  withheld: v.optional(v.boolean(), false),
});

/** A scene of an earlier `version` as one of this. Version 1 left a table's reading and roles to its own guesses. */
export function migrated<T extends v.InferOutput<typeof Scene>>(scene: T, version: number): T {
  const { source } = scene;
  if (version > 1 || source.kind !== "table") return scene;
  return { ...scene, source: { ...source, reading: { ...source.reading, firstRelease: true } } };
}

/** The fields of `value` that `schema` has and would not fill in by itself. */
export function withoutDefaults(schema: typeof Scene | typeof Whole, value: object): object {
  const defaults: Record<string, unknown> = v.parse(schema, {});
  return Object.fromEntries(
    Object.entries(value).filter(
      ([key, field]) => key in defaults && JSON.stringify(field) !== JSON.stringify(defaults[key]),
    ),
  );
}
