// Everything that the page asks of the core. Each question names its data, so any engine can answer
// it, and a new engine can take over from one that died.
import type { Bytes } from "../bytes.ts";
import * as core from "../wasm.ts";
import { type Control, drive, type Progress } from "./jobs.ts";
import { Shelf } from "./shelf.ts";
import type { Source } from "./source.ts";
import { Turns } from "./turns.ts";

export interface Frame {
  report: core.Report;
  picture: Bytes;
  layoutId: number;
  layout?: Bytes;
}

export interface Reduced {
  reduction: core.Reduction;
  before: Uint8ClampedArray<ArrayBuffer>;
  after: Uint8ClampedArray<ArrayBuffer>;
}

export interface Figure {
  layout: Bytes;
  picture: Bytes;
}

export class Engine {
  readonly shelf = new Shelf();
  readonly #training = new Turns();

  async #inRoom<T>(control: Control, source: Source, start: (room: core.Room) => core.Job): Promise<T> {
    return drive(start((await this.shelf.open(source, control)).room), control);
  }

  async #onBench<T>(control: Control, source: Source, start: (bench: core.Bench) => core.Job): Promise<T> {
    return drive(start((await this.shelf.open(source, control)).bench), control);
  }

  /** The same, with the stages of a forming map passed on as progress. */
  async #withPreviews<T>(control: Control, source: Source, start: (bench: core.Bench) => core.Job): Promise<T> {
    const { bench } = await this.shelf.open(source, control);
    const onProgress = (progress: Progress): void =>
      control.onProgress?.({ ...progress, previews: bench.takePreviews() });
    const answer = await drive<T>(start(bench), { ...control, onProgress });
    const previews = bench.takePreviews();
    if (previews.length) control.onProgress?.({ doing: "Forming the map", fraction: 1, previews });
    return answer;
  }

  async info(control: Control, source: Source): Promise<core.DataInfo> {
    return (await this.shelf.open(source, control)).info;
  }

  preview(control: Control, source: Source): Promise<core.Preview | undefined> {
    return this.shelf.preview(source, control);
  }

  export(
    control: Control,
    source: Source,
    request: core.Request,
    what: core.Export,
    dialect: core.Dialect,
  ): Promise<Bytes> {
    return this.#onBench(control, source, (bench) => bench.export(request, what, dialect));
  }

  async exportReadings(control: Control, source: Source, options: object, dialect: core.Dialect): Promise<Bytes> {
    const { room, rows } = await this.shelf.open(source, control);
    return drive(room.export(options, rows, dialect), control);
  }

  frame(control: Control, source: Source, request: core.Request, heldLayout?: number): Promise<Frame> {
    return this.#withPreviews(control, source, (bench) => bench.frame(request, heldLayout));
  }

  async formMap(control: Control, source: Source, options: object): Promise<void> {
    await this.#withPreviews(control, source, (bench) => bench.formMap(options));
  }

  row(control: Control, source: Source, request: core.Request, row: number): Promise<core.RowInfo | undefined> {
    return this.#onBench(control, source, (bench) => bench.row(request, row));
  }

  /** The drawing's place in the map, and the row that it makes. */
  placeDrawing(
    control: Control,
    source: Source,
    request: core.Request,
    counts: number[],
  ): Promise<[number[], number[]] | undefined> {
    return this.#onBench(control, source, (bench) => bench.placeDrawing(request, Uint8Array.from(counts)));
  }

  gesture(control: Control, source: Source, request: core.Request, gesture: core.Gesture): Promise<core.Action> {
    return this.#onBench(control, source, (bench) => bench.gesture(request, gesture));
  }

  inspect(
    control: Control,
    source: Source,
    request: core.Request,
    selection: core.Selection,
  ): Promise<core.Inspection> {
    return this.#onBench(control, source, (bench) => bench.inspect(request, selection));
  }

  quality(control: Control, source: Source, request: core.Request): Promise<core.Exhibit[]> {
    return this.#onBench(control, source, (bench) => bench.quality(request));
  }

  reduction(control: Control, source: Source, request: core.Request): Promise<Reduced | undefined> {
    return this.#onBench(control, source, (bench) => bench.reduction(request));
  }

  trial(control: Control, source: Source, options: object): Promise<core.Trial> {
    return this.#onBench(control, source, (bench) => bench.trial(options));
  }

  /** Readers train one after another, so that the first are ready soon. */
  marks(control: Control, source: Source, options: object): Promise<core.Marks> {
    return this.#training.take(() => this.#inRoom(control, source, (room) => room.marks(options)));
  }

  answer(control: Control, source: Source, options: object, query: core.Query): Promise<core.Answer> {
    return this.#inRoom(control, source, (room) => room.answer(options, query));
  }

  confused(
    control: Control,
    source: Source,
    options: object,
    cell: [number, number],
  ): Promise<[string, [number, core.Tile][]]> {
    return this.#inRoom(control, source, (room) => room.confused(options, ...cell));
  }

  candidates(control: Control, source: Source, options: object): Promise<[number, core.Tile][]> {
    return this.#inRoom(control, source, (room) => room.candidates(options));
  }

  study(control: Control, source: Source, options: object, index: number): Promise<core.Exhibit[]> {
    return this.#inRoom(control, source, (room) => room.study(options, index));
  }

  regions(control: Control, source: Source, options: object): Promise<Figure | undefined> {
    return this.#inRoom(control, source, (room) => room.regions(options));
  }

  texts(
    control: Control,
    _: Source,
    texts: core.Text[],
    useDeflate: boolean,
  ): Promise<Figure & { exhibits: core.Exhibit[] }> {
    return drive(core.compareTexts(texts, useDeflate), control);
  }

  sweep(control: Control, source: Source, options: object): Promise<core.Exhibit[]> {
    return this.#onBench(control, source, (bench) => bench.sweep(options));
  }
}
