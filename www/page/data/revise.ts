// Reading the open table otherwise.
import type { Reading, Source } from "../../engine/source.ts";
import type { Change, DataInfo, Revision } from "../../wasm.ts";
import { addedRows } from "../cluster/changes.ts";
import { seek } from "../cluster/player.ts";
import { engine } from "../services.ts";
import { isFree } from "../share/parts.tsx";
import { type State, state, update } from "../state.ts";
import { show } from "./open.ts";
import { review, type TableSource, tellUnreadable } from "./reviewed.ts";

/** The same file, read with a `change`. What was decided under the old reading is decided anew. */
export function reread(source: TableSource, change: Reading): TableSource {
  const { columns: _, firstRelease: __, distances, ...reading } = source.reading ?? {};
  const kept = "sheet" in change ? { missing: reading.missing } : reading;
  const asMatrix = distances === false || "missing" in change ? distances : undefined;
  return { ...source, roles: undefined, reading: { ...kept, distances: asMatrix, ...change } };
}

function revised(source: TableSource, revision: Revision): TableSource | undefined {
  const withSome = <T>(all: T[] = [], some: [number, T][], blank: T): T[] => {
    const changed = new Map(some);
    const length = Math.max(all.length, ...some.map(([index]) => index + 1));
    return Array.from({ length }, (_, index) => changed.get(index) ?? all[index] ?? blank);
  };
  switch (revision.kind) {
    case "roles": {
      const isNaming = revision.roles.some(([, role]) => role === "name");
      const others = source.roles?.map((role) => (isNaming && role === "name" ? "ignored" : role));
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
      return { ...source, reading: { ...source.reading, keepLines: true } };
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

/** The work on the `old` features, for the new: ticks, axes and added rows follow their columns by name. */
function carried({ options, axes, changes }: State, old: DataInfo, info: DataInfo): Partial<State> {
  if (old.rows === info.rows && JSON.stringify(old.features) === JSON.stringify(info.features)) return {};
  const moved = (column: number): number => info.features.indexOf(old.features[column] ?? "");
  const origins = info.features.map((name) => old.features.indexOf(name));
  const without = ((options.without as number[] | undefined) ?? []).map(moved).filter((column) => column >= 0);
  const [x = -1, y = -1] = axes.kind === "columns" ? [axes.x, axes.y].map(moved) : [];
  const refitted = ({ step, action }: Change): Change => {
    if (action.kind !== "rows") return { step, action };
    const starts = action.values.flatMap((_, index) => (index % old.features.length ? [] : [index]));
    const value = (start: number, origin: number, column: number): number =>
      (origin < 0 ? info.means[column] : action.values[start + origin]) ?? 0;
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
    changes: changes.length ? addedRows().map(refitted) : changes,
  };
}

/** Shows `source`. If it is the open table read otherwise, the method's settings and the added rows stay. */
export async function showRevised(source: TableSource): Promise<void> {
  const before: Source = state.peek().source;
  const next = { ...source, classes: undefined, trainingEach: undefined };
  if (before.kind !== "table" || before.file !== source.file) return show(next);
  try {
    const [old, info] = [await engine.ask("info", {}, before), await engine.ask("info", {}, next)];
    if (state.peek().source !== before || !isFree("data")) return;
    if (old.distances !== info.distances || !old.features.some((name) => info.features.includes(name)))
      return show(next);
    const { compare, read } = state.peek();
    const rival = { ...compare.rival, without: undefined, bounds: undefined };
    update({
      source: next,
      compare: { ...compare, rival },
      read: { ...read, options: {} },
      ...carried(state.peek(), old, info),
    });
    seek(null);
  } catch (error) {
    tellUnreadable(source, error as Error);
  }
}

export function revise(source: TableSource, revision: Revision): void {
  const next = revised(source, revision);
  if (next) void showRevised(next);
  else review(source);
}
