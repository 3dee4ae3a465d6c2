// Everything that the page asks of the core. Each question names its data, so any engine can answer
// it, and a new engine can take over from one that died.
import type { Bytes } from "../bytes.ts";
import { Bench, type DataInfo, type Report, type Request, type RowInfo, Rows } from "../wasm.ts";
import { type Control, drive } from "./jobs.ts";

export type Source = { kind: "sample"; name: string } | { kind: "table"; name: string; file: string };

export interface Frame {
  report: Report;
  picture: Bytes;
  layoutId: number;
  layout?: Bytes;
}

interface Opened {
  key: string;
  rows: Rows;
  bench: Bench;
  info: DataInfo;
}

/** The data on screen stay open while others are tried, in case those fail. */
const KEPT_OPEN = 2;

export class Engine {
  readonly files = new Map<string, Bytes>();
  #opened: Opened[] = [];

  async #open(source: Source, control: Control): Promise<Opened> {
    const key = JSON.stringify(source);
    let found = this.#opened.find((opened) => opened.key === key);
    if (!found) {
      const rows = await this.#read(source, control);
      found = { key, rows, bench: new Bench(rows), info: rows.info() };
    }
    this.#opened = [found, ...this.#opened.filter((opened) => opened !== found)];
    for (const { rows, bench } of this.#opened.splice(KEPT_OPEN)) {
      rows.free();
      bench.free();
    }
    return found;
  }

  async #read(source: Source, control: Control): Promise<Rows> {
    if (source.kind === "sample") return Rows.sample(source.name);
    return drive(Rows.fromTable(this.files.get(source.file) ?? new Uint8Array()), control);
  }

  async info(control: Control, source: Source): Promise<DataInfo> {
    return (await this.#open(source, control)).info;
  }

  async frame(control: Control, source: Source, request: Request, heldLayout?: number): Promise<Frame> {
    return drive((await this.#open(source, control)).bench.frame(request, heldLayout), control);
  }

  async row(control: Control, source: Source, request: Request, row: number): Promise<RowInfo | undefined> {
    return drive((await this.#open(source, control)).bench.row(request, row), control);
  }

  /** The drawing's place in the map, and the row that it makes. */
  async placeDrawing(
    control: Control,
    source: Source,
    request: Request,
    counts: number[],
  ): Promise<[number[], number[]] | undefined> {
    return drive((await this.#open(source, control)).bench.placeDrawing(request, Uint8Array.from(counts)), control);
  }
}
