// Changing the data.
import type { Bytes } from "../../bytes.ts";
import { files } from "../../engine/bridge.ts";
import type { Source } from "../../engine/source.ts";
import { isChosen, optionsFor, pickedByPage } from "../cluster/options.ts";
import { playFrom, seek } from "../cluster/player.ts";
import { tell } from "../notice.tsx";
import { catalogue } from "../services.ts";
import { isFree } from "../share/parts.tsx";
import { LANDING, type State, state, update } from "../state.ts";

/** A picture is shrunk to about this many pixels, each of which becomes a row. */
const MOST_PIXELS = 60_000;

/** Samples that are made for one method. */
const MADE_FOR: Record<string, string> = { ten: "kmeans", towns: "spheres" };

function methodFor(source: Source): string {
  const { method } = state.peek().options;
  if (isChosen(method) || !isFree("method")) return method;
  const best =
    source.kind === "table" ? "auto" : (source.kind === "sample" && MADE_FOR[source.name]) || LANDING.options.method;
  pickedByPage(best);
  return best;
}

/** A method that the visitor chose stays, but settings and changes that were about the old data go. */
export function freshFor(source: Source): Partial<State> {
  const { options, compare, read, alphabet } = state.peek();
  const { distance, seed } = options;
  const method = methodFor(source);
  const usual = source.kind === "sample" && ["digits", "capitals"].includes(source.name) ? LANDING.options : {};
  const rival = { method: compare.rival.method };
  return {
    source,
    options: optionsFor(method, { ...usual, method, distance, seed }, source),
    read: { ...LANDING.read, open: read.open, texts: read.texts },
    alphabet: source.name === "digits" || source.name === "capitals" ? source.name : alphabet,
    compare: { ...compare, rival, ks: [], measure: undefined },
    changes: [],
    axes: { kind: "auto" },
    colour: "auto",
  };
}

export function openSample(name: string): void {
  playFrom(0, freshFor({ kind: "sample", name }));
}

/** Keys are random, since links and history entries from other visits have keys too. */
function keep(bytes: Bytes): string {
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  files.set(key, bytes);
  return key;
}

export function show(source: Source): void {
  if (!isFree("data")) return;
  update(freshFor(source));
  seek(null);
}

export async function openFile(file: File): Promise<void> {
  if (file.size > catalogue.mostFileBytes) {
    return tell(
      `“${file.name}” has ${Math.round(file.size / 2 ** 20)} MB, and at most ${catalogue.mostFileBytes / 2 ** 20} MB can be read. Use a part of it.`,
    );
  }
  const before = state.peek().source;
  const bytes = await file.arrayBuffer().catch(() => tell(`“${file.name}” could not be read from the disk.`));
  if (bytes && state.peek().source === before)
    show({ kind: "table", name: file.name, file: keep(new Uint8Array(bytes)) });
}

export async function openPicture(file: File): Promise<void> {
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) return tell(`“${file.name}” is not a picture that this browser can read. Try PNG or JPEG.`);
  const shrink = Math.min(1, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const [width, height] = [Math.ceil(image.width * shrink), Math.ceil(image.height * shrink)];
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  show({
    kind: "picture",
    name: file.name,
    width,
    file: keep(new Uint8Array(context.getImageData(0, 0, width, height).data.buffer)),
  });
}

export function acceptDrops(): void {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isForAField = event.target instanceof Element && event.target.matches("input, textarea");
    if (!isForAField && text.trim().includes("\n")) void openFile(new File([text], "Pasted cells"));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void (file.type.startsWith("image/") ? openPicture : openFile)(file);
  });
}
