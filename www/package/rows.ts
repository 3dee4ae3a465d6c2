// `Data` into the core and out of it.
import { DatasetHandle } from "../wasm.ts";
import type { Data } from "./api.js";

const MOST_NAMES = 1000;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function checked(labels: ArrayLike<number>): ArrayLike<number> {
  if (labels instanceof Int32Array || (isList(labels) && Array.from(labels).every(Number.isInteger))) return labels;
  throw new Error("labels must be a list with one whole number per row.");
}

/** Classes as their distinct names and a number per row. */
export function numbered(classes: (string | null)[]): [names: string[], ofRow: Uint32Array] {
  if (!isList(classes)) throw new Error(`classes is ${classes}, but must be a list with one class per row.`);
  const numbers = new Map<string, number>();
  const number = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
  const ofRow = new Uint32Array(classes.length).map((_, row) => (classes[row] == null ? -1 : number(classes[row])));
  return [Array.from(numbers.keys(), String), ofRow];
}

export function rowsOf(data: Data): DatasetHandle {
  const values: unknown = data?.values;
  if (!isList(values) || (Array.isArray(values) && values.some((value) => typeof value !== "number"))) {
    throw new Error("data.values must be a Float32Array or Float64Array that holds the rows one after another.");
  }
  if (!Number.isInteger(data.columns) || data.columns < 1 || data.columns > 2 ** 24) {
    throw new Error(`data.columns is ${data.columns}, but must be a whole number from 1 to ${2 ** 24}.`);
  }
  const { features, categories, constants, distances, names } = data;
  const about = {
    features: isList(features) ? Array.from(features, String) : [],
    categories: categories ?? [],
    constants: constants ?? [],
    distances: distances === true,
    // Only a few rows are ever called by name, and a million strings would be slow to hand over.
    names: isList(names) && names.length <= MOST_NAMES ? Array.from(names, String) : undefined,
  };
  return new DatasetHandle(data.values, data.columns, about);
}

/** The `cells` of a table's column of names need not go through the core. */
export function dataOf(rows: DatasetHandle, cells?: ArrayLike<string | number | null>): Data {
  const { values, features, names, ofRow, rowNames, origins, ...about } = rows.contents();
  const classes = names && ofRow && { classes: Array.from(ofRow, (number) => names[number] ?? "") };
  const nameAt = (row: number): string => {
    const cell = cells?.[row];
    return cell == null || Number.isNaN(cell) ? `Row ${row + 1}` : String(cell);
  };
  return {
    ...(cells && { names: origins ? Array.from(origins, nameAt) : Array.from(cells, (_, row) => nameAt(row)) }),
    values,
    columns: features.length,
    features,
    ...classes,
    ...(rowNames !== undefined && { names: rowNames.split("\0") }),
    ...about,
  };
}

/** Hands `resource` to `use`, and then frees its memory in the core. */
export function using<R extends { free(): void }, T>(resource: R, use: (resource: R) => T): T {
  try {
    return use(resource);
  } finally {
    resource.free();
  }
}
