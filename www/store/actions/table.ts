// Reading the open table otherwise.
import {
  type Change,
  type DataInfo,
  type Overrides,
  type Revision,
  type Role,
  restarted,
  type Transform,
} from "../../wasm.ts";
import { type Doc, type NamedSource, same, type TableSource } from "../document.ts";
import type { Edit } from "../store.ts";
import { freshFor } from "./data.ts";

/** These give the file other columns. */
const RESHAPING = ["separator", "sheet", "transpose", "distances"];

/** The same file, read with a `change`. Roles stay as long as the columns do, and what they hold is decided anew. */
export function reread(source: TableSource, change: Overrides): TableSource {
  if (same(Object.keys(change), ["encoding"])) return { ...source, reading: { ...source.reading, ...change } };
  // Other lines may now be the rows.
  if (["header", "sheet", "transpose", "keepLines"].some((key) => key in change))
    source = { ...source, leftOut: undefined };
  const { columns: _, firstRelease: __, distances, ...reading } = source.reading ?? {};
  const kept = "sheet" in change ? { missing: reading.missing } : reading;
  const asMatrix = distances === false || "missing" in change ? distances : undefined;
  const isReshaped = RESHAPING.some((key) => key in change) || source.roles?.includes("distance");
  return {
    ...source,
    roles: isReshaped ? undefined : source.roles,
    reading: { ...kept, distances: asMatrix, ...change },
  };
}

/** None if the user must decide in the dialog. */
export function revised(source: TableSource, revision: Revision): TableSource | undefined {
  const withSome = <T>(all: T[] = [], some: [number, T][], blank: T): T[] => {
    const changed = new Map(some);
    const length = Math.max(all.length, ...some.map(([index]) => index + 1));
    return Array.from({ length }, (_, index) => changed.get(index) ?? all[index] ?? blank);
  };
  switch (revision.kind) {
    case "roles": {
      // There is one class and one name, so choosing another frees the first.
      const taken = revision.roles.map(([, role]) => role).filter((role) => role === "name" || role === "class");
      const others = source.roles?.map((role) => (taken.some((other) => other === role) ? "ignored" : role));
      return { ...source, roles: withSome(others, revision.roles, null) };
    }
    case "columns": {
      const columns = withSome(source.reading?.columns, revision.readings, {});
      // A column that holds something else has its role guessed again.
      const roles = source.roles?.map((role, index) =>
        columns[index]?.kind === source.reading?.columns?.[index]?.kind ||
        !revision.readings.some(([own]) => own === index)
          ? role
          : null,
      );
      return { ...source, roles, reading: { ...source.reading, columns } };
    }
    case "keepLines":
      return { ...source, leftOut: undefined, reading: { ...source.reading, keepLines: true } };
    case "dropRows":
      return { ...source, missing: "dropRows" };
    case "header":
      return reread(source, { header: revision.line });
    case "sheet":
      return reread(source, { sheet: revision.sheet });
    case "noDistances":
      return reread(source, { distances: false });
    case "review":
      return undefined;
  }
}

export function withRole(source: TableSource, columns: number[], role: Role): TableSource {
  return revised(source, { kind: "roles", roles: columns.map((column) => [column, role]) }) ?? source;
}

/** The same data with a `change` to the logarithm or weight of some columns. */
export function transformed(source: NamedSource, names: string[], change: Partial<Transform>): NamedSource {
  const all = new Map(source.transforms?.map((own) => [own.name, own]));
  for (const name of names) all.set(name, { name, logarithm: false, weight: 1, ...all.get(name), ...change });
  const transforms = [...all.values()].filter(({ logarithm, weight }) => logarithm || weight !== 1);
  return { ...source, transforms: transforms.length ? transforms : undefined };
}

function shiftOf({ logarithms }: DataInfo, feature: number): number | undefined {
  return logarithms.find((own) => own.feature === feature)?.shift;
}

/** For each new feature, the old one that it is, or −1. Another encoding or header renames them all in their order. */
function originsOf(old: DataInfo, info: DataInfo, areRenamed: boolean): number[] {
  const isInOrder = areRenamed && old.features.length === info.features.length;
  const namesIn = (own: DataInfo): (string | undefined)[] =>
    own.features.map((name, feature) => (shiftOf(own, feature) === undefined ? name : own.columns[feature]));
  const oldNames = namesIn(old);
  return namesIn(info).map((name, column) => (isInOrder ? column : oldNames.indexOf(name)));
}

/** The work on the `old` features, for the new: ticks, axes and added rows follow their columns. */
function carried(
  { options, axes, changes, compare, read }: Doc,
  origins: number[],
  old: DataInfo,
  info: DataInfo,
): Partial<Doc> {
  const readers = old.rows === info.rows && same(old.classes, info.classes) ? read : { ...read, options: {} };
  if (same(origins, [...old.features.keys()]) && same(old.logarithms, info.logarithms))
    return old.rows === info.rows ? { read: readers } : { read: readers, changes: restarted(changes) };
  const moved = (column: number): number => origins.indexOf(column);
  const without = (options.without ?? []).map(moved).filter((column) => column >= 0);
  const [x = -1, y = -1] = axes.kind === "columns" ? [axes.x, axes.y].map(moved) : [];
  const refitted = ({ step, action }: Change): Change => {
    if (action.kind !== "rows") return { step, action };
    const starts = action.values.flatMap((_, index) => (index % old.features.length ? [] : [index]));
    const value = (start: number, origin: number, column: number): number => {
      const [own, from, to] = [action.values[start + origin] ?? 0, shiftOf(old, origin), shiftOf(info, column)];
      if (origin < 0) return info.means[column] ?? 0;
      if (from === to) return own;
      const plain = from === undefined ? own : 10 ** own - from;
      // A row that was painted below 0 goes to the column's low end.
      return to === undefined ? plain : to + plain > 0 ? Math.log10(to + plain) : (info.ranges[column]?.[0] ?? 0);
    };
    return {
      step,
      action: {
        ...action,
        values: starts.flatMap((start) => origins.map((origin, column) => value(start, origin, column))),
      },
    };
  };
  return {
    options: { ...options, bounds: undefined, without: without.length < info.features.length ? without : undefined },
    axes: axes.kind !== "columns" ? axes : Math.min(x, y) < 0 ? { kind: "auto" } : { kind: "columns", x, y },
    changes: restarted(changes).map(refitted),
    compare: { ...compare, baseline: undefined, rival: { ...compare.rival, without: undefined, bounds: undefined } },
    read: readers,
  };
}

/** Shows the open table, which was as `old` says, read otherwise. All work that still applies stays. */
export function reviseTable(revision: NamedSource, old: DataInfo, info: DataInfo): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const hasSameClasses = old.classColumn === info.classColumn && same(old.classes, info.classes);
    const source = hasSameClasses ? revision : { ...revision, classes: undefined, trainingEach: undefined };
    const [before, after]: Partial<TableSource>[] = [document.source, source].map((own) =>
      own.kind === "table" ? own : {},
    );
    const isRespelt = (["encoding", "header"] as const).some((key) => before?.reading?.[key] !== after?.reading?.[key]);
    const origins = originsOf(old, info, isRespelt && same(before?.roles, after?.roles));
    if (old.distances !== info.distances || origins.every((origin) => origin < 0))
      return freshFor(document, source, info.distances);
    return { source, step: null, ...carried(document, origins, old, info) };
  };
  return { name: "change how the table is read", restarts: true, apply };
}
