// The data sets that an engine holds open.
import type { Bytes } from "../bytes.ts";
import { Bench, type DataInfo, Rows } from "../wasm.ts";
import { type Control, drive, finish } from "./jobs.ts";
import { fileOf, PREPARED_MAP, type Source } from "./source.ts";

interface Opened {
  key: string;
  rows: Rows;
  bench: Bench;
  info: DataInfo;
}

/** The data on screen stay open while others are tried, in case those fail. */
const KEPT_OPEN = 2;

export class Shelf {
  readonly files = new Map<string, Bytes>();
  #opened: Opened[] = [];

  async open(source: Source, control: Control): Promise<Opened> {
    const key = JSON.stringify(source);
    const found = this.#opened.find((opened) => opened.key === key) ?? {
      key,
      ...(await this.#prepare(source, control)),
    };
    this.#opened = [found, ...this.#opened.filter((opened) => opened !== found)];
    for (const { rows, bench } of this.#opened.splice(KEPT_OPEN)) {
      rows.free();
      bench.free();
    }
    return found;
  }

  async #prepare(source: Source, control: Control): Promise<Omit<Opened, "key">> {
    const bytes = this.files.get(fileOf(source)) ?? new Uint8Array();
    const all = await this.#read(source, bytes, control);
    const rows = source.most ? all.thinned(source.most) : all;
    if (rows !== all) all.free();
    const bench = new Bench(rows);
    if (source.kind === "sample" && bytes.length && rows === all)
      finish(bench.keepMap(PREPARED_MAP, new Float32Array(bytes.buffer)));
    return { rows, bench, info: rows.info() };
  }

  async #read(source: Source, bytes: Bytes, control: Control): Promise<Rows> {
    if (source.kind === "sample") return Rows.sample(source.name);
    if (source.kind === "picture") return Rows.fromPicture(bytes, source.width);
    return drive(Rows.fromTable(bytes), control);
  }
}
