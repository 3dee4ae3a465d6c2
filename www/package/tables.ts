import { finish } from "../engine/jobs.ts";
import { Columns, TableHandle } from "../wasm.ts";
import type { Clusterpad, Column, Table } from "./api.js";
import { dataOf, isList, numbered, using } from "./rows.ts";

const OPTIONS = [
  "separator",
  "decimal",
  "encoding",
  "header",
  "sheet",
  "transpose",
  "missing",
  "distances",
  "keepLines",
  "columns",
];

function tableOf(sheet: TableHandle): Table {
  const { columns, ...rest } = sheet.contents();
  const typed = columns.map(({ values, texts, ...about }): Column => {
    if (values instanceof Float64Array) return { ...about, kind: "number", values };
    const [distinct, cells] = [texts?.split("\0") ?? [], new Array<string | null>(values.length)];
    for (let row = 0; row < cells.length; row++) cells[row] = distinct[values[row] as number] ?? null;
    return { ...about, kind: "text", values: cells };
  });
  return { ...rest, columns: typed };
}

export const readTable: Clusterpad["readTable"] = (file, fileName, options = {}) => {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(bytes)) throw new Error("readTable takes a file's bytes, as a Uint8Array or an ArrayBuffer.");
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw new Error(`readTable has no option “${unknown}”. Its options are ${OPTIONS.join(", ")}.`);
  const given = Object.entries({
    ...options,
    missing: isList(options.missing) ? Array.from(options.missing, String) : options.missing,
  });
  try {
    return using(
      finish<TableHandle>(TableHandle.read(bytes, Object.fromEntries(given.filter(([, value]) => value != null)))),
      tableOf,
    );
  } catch (error) {
    throw fileName && error?.constructor === Error ? new Error(`${fileName}: ${(error as Error).message}`) : error;
  }
};

/** An ignored column is needed only if it is constant, which its first values nearly always rule out. */
function isNeeded({ role, values }: Column, _: number, columns: Column[]): boolean {
  if (role === "name") return columns.some((column) => column.role === "distance");
  return role !== "ignored" || new Set<unknown>(values.slice(0, 100)).size <= 2;
}

export const toData: Clusterpad["toData"] = (table, options) => {
  if (!Array.isArray(table?.columns) || !table.columns.every((column) => isList(column?.values)))
    throw new Error("toData takes a table from readTable.");
  return using(new Columns(), (columns) => {
    for (const { name, role, kind, values, caseMatters } of table.columns.filter(isNeeded)) {
      if (kind === "number") columns.addNumbers(String(name), role, values as Float64Array);
      else columns.addTexts(String(name), role, caseMatters === true, ...numbered(values as (string | null)[]));
    }
    const names = table.columns.find(({ role }) => role === "name");
    return using(columns.rows(options?.missing), (rows) => dataOf(rows, names?.values));
  });
};
