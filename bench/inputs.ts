import { type Data, load } from "../pkg/index.js";

export const pad = await load();

export function rowCount({ values, columns }: Data): number {
  return values.length / columns;
}

export function nested(data: Data): number[][] {
  return Array.from({ length: rowCount(data) }, (_, row) => [
    ...data.values.subarray(row * data.columns, (row + 1) * data.columns),
  ]);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export interface Input extends Data {
  name: string;
  classes: string[];
  /** A fitting number of clusters. */
  k: number;
}

/** Both sides get single precision, as scikit-learn's k-means is fastest with. */
export function sample(name: "digits" | "letters" | "iris"): Input {
  const { values, columns, classes = [] } = pad.sample(name);
  return { name, values: Float32Array.from(values), columns, classes, k: new Set(classes).size };
}

/** Fractions in `k` overlapping normal groups, or spread evenly. */
export function generated(kind: "clustered" | "uniform", rows: number, columns: number, k: number): Input {
  let state = rows + columns;
  const uniform = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const normal = (): number => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const centres = range(k * columns).map(() => (normal() * 7) / Math.sqrt(columns));
  const groups = range(rows).map(() => Math.floor(uniform() * k));
  const value = (cell: number): number =>
    kind === "uniform"
      ? uniform()
      : (centres[(groups[Math.floor(cell / columns)] ?? 0) * columns + (cell % columns)] ?? 0) + normal();
  const values = new Float32Array(rows * columns).map((_, cell) => value(cell));
  return { name: `${kind} ${rows.toLocaleString("en")} × ${columns}`, values, columns, classes: groups.map(String), k };
}
