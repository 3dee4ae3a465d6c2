import { type Format, file } from "./files.ts";
import { pad } from "./inputs.ts";
import { compare, heading, timedPeer } from "./measure.ts";
import { npmPeer, python } from "./peers.ts";

interface Udsv {
  inferSchema(text: string): unknown;
  initParser(schema: unknown): { typedCols(text: string): unknown };
}

const CASES: [Format, rows: number, columns: number][] = [
  ["csv", 150, 4],
  ["csv", 100_000, 10],
  ["csv", 275_000, 10],
  ["csv", 1_000_000, 10],
  ["csv", 2000, 784],
  ["european", 100_000, 10],
  ["arff", 150, 4],
  ["arff", 100_000, 10],
  ["xlsx", 150, 4],
  ["xlsx", 20_000, 10],
  ["ods", 150, 4],
  ["ods", 5000, 10],
];

export function tables(): void {
  const udsv = npmPeer<Udsv>("udsv", "0.7");
  heading("Reading tables, from bytes to typed columns");
  for (const [format, rows, columns] of CASES) {
    const bytes = file(format, rows, columns);
    const viaUdsv = (): unknown => {
      const text = new TextDecoder().decode(bytes);
      return udsv.initParser(udsv.inferSchema(text)).typedCols(text);
    };
    const pandas = {
      csv: {},
      european: { sep: ";", decimal: "," },
      xlsx: { engine: "openpyxl" },
      ods: { engine: "odf" },
      arff: undefined,
    }[format];
    compare(
      format,
      `${rows.toLocaleString("en")} × ${columns + 1}, ${(bytes.length / 1e6).toPrecision(2)} MB`,
      () => pad.readTable(bytes),
      {
        pandas: pandas && python("engine" in pandas ? "read_excel" : "read_csv", bytes, pandas).ms,
        uDSV: format === "csv" ? timedPeer(viaUdsv) : undefined,
      },
    );
  }
}
