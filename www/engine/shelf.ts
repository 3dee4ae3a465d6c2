// The data sets that an engine holds open.
import type { Bytes } from "../bytes.ts";
import { Bench, type DataInfo, type Preview, Room, Rows, Sheet } from "../wasm.ts";
import { type Control, drive, finish } from "./jobs.ts";
import { fileOf, PREPARED_MAP, type Source } from "./source.ts";
import { Turns } from "./turns.ts";

/** The data on screen stay open while others are tried, in case those fail. */
const KEPT_OPEN = 2;
const DRAWN_DIGITS = 2500;

class Opened {
  readonly bench: Bench;
  readonly info: DataInfo;
  #room?: Room;

  constructor(
    readonly source: Source,
    readonly rows: Rows,
  ) {
    this.bench = new Bench(rows);
    this.info = rows.info();
  }

  get isAllOfDigits(): boolean {
    const { kind, name, most, classes } = this.source;
    return kind === "sample" && name === "digits" && !most && !classes;
  }

  /** Scanned digits differ in shape from drawn ones, so readers of the pad learn from both. */
  get room(): Room {
    this.#room ??= new Room(this.rows, this.isAllOfDigits && !this.source.scannedOnly ? DRAWN_DIGITS : 0);
    return this.#room;
  }

  free(): void {
    for (const held of [this.rows, this.bench, this.#room]) held?.free();
  }
}

function replaced(rows: Rows, by: Rows | undefined): Rows {
  if (by) rows.free();
  return by ?? rows;
}

export class Shelf {
  readonly files = new Map<string, Bytes>();
  readonly #turns = new Turns();
  #opened: Opened[] = [];
  #lastTable?: [key: string, sheet: Sheet];

  /** Questions that come together wait for one opening, rather than each reading the file. */
  open(source: Source, control: Control): Promise<Opened> {
    return this.#turns.take(async () => {
      control.signal?.throwIfAborted();
      const key = JSON.stringify(source);
      const found =
        this.#opened.find((opened) => JSON.stringify(opened.source) === key) ?? (await this.#prepare(source, control));
      this.#opened = [found, ...this.#opened.filter((opened) => opened !== found)];
      for (const old of this.#opened.splice(KEPT_OPEN)) old.free();
      return found;
    });
  }

  async #prepare(source: Source, control: Control): Promise<Opened> {
    const bytes = this.files.get(fileOf(source)) ?? new Uint8Array();
    let rows = await this.#read(source, bytes, control);
    rows = replaced(rows, source.classes && rows.onlyClasses(Uint32Array.from(source.classes), source.trainingEach));
    rows = replaced(rows, source.most ? rows.thinned(source.most) : undefined);
    const opened = new Opened(source, rows);
    if (opened.isAllOfDigits && bytes.length)
      finish(opened.bench.keepMap(PREPARED_MAP, new Float32Array(bytes.buffer)));
    return opened;
  }

  async #read(source: Source, bytes: Bytes, control: Control): Promise<Rows> {
    if (source.kind === "sample") return Rows.sample(source.name);
    if (source.kind === "picture") return Rows.fromPicture(bytes, source.width);
    return drive((await this.#table(source, control)).rows(source.roles, source.missing), control);
  }

  preview(source: Source, control: Control): Promise<Preview | undefined> {
    return this.#turns.take(async () =>
      source.kind === "table" ? (await this.#table(source, control)).preview(source.roles) : undefined,
    );
  }

  /** The last table read is kept, so that changing a role does not read its file again. */
  async #table({ file, reading = {} }: Source & { kind: "table" }, control: Control): Promise<Sheet> {
    const key = JSON.stringify([file, reading]);
    if (this.#lastTable?.[0] === key) return this.#lastTable[1];
    const decided = Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== undefined));
    const sheet = await drive<Sheet>(Sheet.read(this.files.get(file) ?? new Uint8Array(), decided), control);
    this.#lastTable?.[1].free();
    this.#lastTable = [key, sheet];
    return sheet;
  }
}
