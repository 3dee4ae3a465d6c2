// All that the user has made and chosen, as one plain value. These schemas give both its type and its stored form. A
// field that is left out has the default given here, so the defaults are part of the format and must never change.
import * as v from "valibot";
import { Question, Sheet } from "./questions.ts";
import { Changes, Count, Finite, RunOptions, Text } from "./schemas.ts";

export const VERSION = 3;

const Names = v.array(v.string());

export const MOST_EXAMPLES = 500;
export const LONGEST_NAME = 24;

const Coordinate = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
const Strokes = v.pipe(
  v.array(v.array(v.tuple([Coordinate, Coordinate]))),
  v.check((strokes) => strokes.flat().length <= 100_000),
);
const Cells = v.pipe(v.array(v.pipe(Count, v.maxValue(63))), v.maxLength(64));
const Alphabet = v.picklist(["digits", "capitals"]);

/** Taught characters. */
export const Examples = v.pipe(
  v.array(
    v.object({
      name: v.pipe(v.string(), v.nonEmpty(), v.maxLength(LONGEST_NAME)),
      strokes: Strokes,
      cells: Cells,
      /** What the pad was set to. */
      alphabet: v.optional(Alphabet),
    }),
  ),
  v.maxLength(MOST_EXAMPLES),
);
export type Example = v.InferOutput<typeof Examples>[number];

/** A change to the taught characters, which live outside the document. */
export const Teaching = v.object({ taught: Examples, forgotten: Examples });
export type Teaching = v.InferOutput<typeof Teaching>;

const Subset = {
  name: v.string(),
  most: v.optional(Count),
  classes: v.optional(v.array(Count)),
  trainingEach: v.optional(Count),
  penDrawn: v.optional(v.boolean()),
  leftOut: v.optional(v.array(Count)),
  transforms: v.optional(v.array(v.object({ name: v.string(), logarithm: v.boolean(), weight: Finite }))),
  /** Only before version 3. */
  scannedOnly: v.optional(v.boolean()),
};
const Overrides = v.partial(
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
  v.object({ ...Subset, kind: v.literal("sample") }),
  /** The characters that are taught in this browser. The other fields follow them. */
  v.object({ ...Subset, kind: v.literal("alphabet"), edition: v.string(), symbols: Count }),
  v.object({ ...Subset, kind: v.literal("picture"), file: v.string(), width: Count }),
  v.object({
    ...Subset,
    kind: v.literal("table"),
    file: v.string(),
    reading: v.optional(Overrides),
    roles: v.optional(v.array(v.nullable(v.picklist(["feature", "class", "name", "ignored", "distance"])))),
    missing: v.optional(v.picklist(["mean", "median", "dropRows", "dropColumns"])),
  }),
]);

const Axes = v.variant("kind", [
  v.object({ kind: v.picklist(["auto", "pca", "solid", "map"]) }),
  v.object({ kind: v.literal("columns"), x: Count, y: Count }),
  v.object({ kind: v.literal("components"), x: Count, y: Count, arrows: v.boolean() }),
]);

const Readers = v.object({
  /** The reader whose reasons are shown, "curves" or "texts". */
  open: v.optional(v.string(), "clusters"),
  /** The options of those readers that are not at their defaults. */
  options: v.optional(v.record(v.string(), RunOptions), {}),
  /** What is read while the pad is empty. */
  query: v.optional(
    v.variant("kind", [
      v.object({ kind: v.literal("heldOut"), row: Count }),
      v.object({ kind: v.literal("place"), place: v.tuple([Finite, Finite]) }),
    ]),
    { kind: "heldOut", row: 0 },
  ),
  /** The user's own texts, in place of the example. */
  texts: v.optional(v.nullable(v.array(v.object({ name: v.string(), class: v.string(), body: v.string() }))), null),
  compressor: v.optional(v.picklist(["ppm", "deflate"]), "ppm"),
});

const Comparison = v.object({
  tab: v.optional(v.picklist(["pair", "poster", "grid", "features", "thesis"]), "pair"),
  /** The run beside that of `options`. */
  rival: v.optional(RunOptions, { method: "kmeans" }),
  methods: v.optional(Names, ["kmeans", "divisive"]),
  distances: v.optional(Names, ["euclidean", "manhattan", "cosine"]),
  /** Empty for a few around the chosen k. */
  ks: v.optional(v.array(Finite), []),
  seeds: v.optional(Finite, 5),
  /** The options that the tables vary, while one of their cells has taken over `options`. */
  baseline: v.optional(RunOptions),
  /** By default, the score that leads for the data. */
  measure: v.optional(v.picklist(["eval12", "purity", "ari", "nmi", "silhouette"])),
});

/** What a lesson's step sets. */
export const Setup = v.object({
  view: v.optional(v.picklist(["cluster", "read", "compare"]), "cluster"),
  source: v.optional(Source, { kind: "sample", name: "digits" }),
  options: v.optional(RunOptions, { method: "kmeans" }),
  /** Whether a person picked the method. If the page did, it picks again for other data. */
  methodChosen: v.optional(v.boolean(), true),
  changes: v.optional(Changes, []),
  /** null is the last step. A pair is a step and one of the parts on the way to it. */
  step: v.optional(v.nullable(v.union([Count, v.tuple([Count, Count])])), null),
  /** The stage shows the map where this tab is not offered. */
  tab: v.optional(v.picklist(["map", "tree", "net", "rows", "columns", "howMany", "report"]), "map"),
  axes: v.optional(Axes, { kind: "auto" }),
  colour: v.optional(v.union([v.picklist(["auto", "cluster", "class"]), v.object({ column: v.string() })]), "auto"),
  /** Whether the scree plot stands under a PCA map. */
  scree: v.optional(v.boolean(), false),
  /** What the user calls clusters, each with some of the rows that it was given to. */
  names: v.optional(v.array(v.object({ name: v.string(), rows: v.array(Count), size: Count })), []),
  alphabet: v.optional(Alphabet, "digits"),
  strokes: v.optional(Strokes, []),
  /** Cells of the pad that are set by hand, in place of strokes. */
  cells: v.optional(Cells, []),
  read: v.optional(Readers, {}),
  compare: v.optional(Comparison, {}),
  /** The folders that have been opened or closed, by their ids. */
  folds: v.optional(v.record(v.string(), v.boolean()), {}),
});

const ReportText = v.object({ title: Text, author: Text, why: Text, conclusions: Text });
export type ReportText = v.InferOutput<typeof ReportText>;

const Parts = v.record(v.string(), v.picklist(["locked", "hidden"]));

/** What a link or a saved page holds. */
export const Shared = v.object({
  ...Setup.entries,
  nib: v.optional(v.picklist(["ink", "cells", "eraser"]), "ink"),
  parts: v.optional(Parts, {}),
  present: v.optional(v.boolean(), false),
  /** One figure in place of the page, with these controls: settings' names, "method", "timeline", "tools" or "pad". */
  figure: v.optional(v.nullable(v.object({ controls: Names })), null),
  /** The student's own words, by the name of the data. They go into no link but that of a saved report. */
  reports: v.optional(v.array(v.tuple([v.string(), ReportText])), []),
  /** A shipped lesson by its name, or another by its text. */
  lesson: v.optional(
    v.nullable(v.object({ markdown: v.optional(v.string()), name: v.optional(v.string()), step: Count })),
    null,
  ),
});

/** The texts are Markdown. `after` is shown once a practice question is answered. */
export const Step = v.object({
  title: Text,
  text: Text,
  question: v.optional(Question),
  after: Text,
  setup: v.optional(Setup),
});

export const Lesson = v.object({
  id: v.string(),
  title: Text,
  summary: Text,
  /** Whom it was saved for, if not its author. A student's copy has no key to the marked questions. */
  copy: v.optional(v.picklist(["student", "courseSystem"])),
  steps: v.optional(v.array(Step), []),
});

/** A lesson that is being written. */
export const Draft = v.object({
  lesson: Lesson,
  /** The step that is being edited. */
  step: v.optional(Count, 0),
  open: v.optional(v.boolean(), true),
  /** What was last set in Share, so that a lesson does not go out unlocked from the next tab. */
  sharing: v.optional(v.object({ parts: v.optional(Parts) })),
});

/** What is ticked in Share. */
const Sharing = v.object({
  form: v.optional(v.picklist(["page", "figure", "lesson"])),
  controls: v.optional(Names),
  size: v.optional(v.tuple([Count, Count]), [600, 400]),
  title: v.optional(v.string()),
  parts: v.optional(Parts),
  /** The ids of the user's own data that may go in. Consent for one table is none for the next. */
  own: v.optional(Names, []),
  taught: v.optional(v.boolean(), false),
  play: v.optional(v.boolean(), false),
});

export const Doc = v.object({
  ...Shared.entries,
  draft: v.optional(v.nullable(Draft), null),
  sharing: v.optional(Sharing, {}),
  sheet: v.optional(v.nullable(Sheet), null),
});

export type Setup = v.InferOutput<typeof Setup>;
export type Shared = v.InferOutput<typeof Shared>;
export type Step = v.InferOutput<typeof Step>;
export type Lesson = v.InferOutput<typeof Lesson>;
export type Draft = v.InferOutput<typeof Draft>;
export type Doc = v.InferOutput<typeof Doc>;
export type Tab = Doc["tab"];
export type Moment = Doc["step"];
export type Options = Doc["options"];
export type NamedSource = Doc["source"];
export type TableSource = NamedSource & { kind: "table" };
export type AlphabetSource = NamedSource & { kind: "alphabet" };
export type Drawing = Pick<Doc, "strokes" | "cells">;

export const LANDING: Doc = v.parse(Doc, {
  source: { kind: "sample", name: "digits", penDrawn: true },
  options: { method: "growing-gas", space: "map", maxNodes: 60 },
  methodChosen: false,
});

/** These tabs are about a run's result, and not about its steps. */
export function showsResult(tab: Tab): boolean {
  return !["map", "tree", "net"].includes(tab);
}

export function reportOn({ name }: NamedSource, reports: Doc["reports"]): ReportText {
  return new Map(reports).get(name) ?? v.parse(ReportText, {});
}

export function fileOf(source?: NamedSource): string | undefined {
  return source && "file" in source ? source.file : undefined;
}

/** The step, which is none at the end, and the part. */
export function stepAndPart(moment: Moment): [step?: number, part?: number] {
  return Array.isArray(moment) ? moment : [moment ?? undefined];
}

/** A value as JSON with its fields in order, so that equal values give equal text. */
export function keyOf(value: unknown): string {
  return JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

export function same(a: unknown, b: unknown): boolean {
  return a === b || keyOf(a) === keyOf(b);
}

/** The fields of `value` that `schema` has and would not fill in by itself. */
export function withoutDefaults(schema: typeof Setup | typeof Shared, value: object): object {
  const defaults: Record<string, unknown> = v.parse(schema, {});
  return Object.fromEntries(
    Object.entries(value).filter(([key, field]) => key in defaults && !same(field, defaults[key])),
  );
}
