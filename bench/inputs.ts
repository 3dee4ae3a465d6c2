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
