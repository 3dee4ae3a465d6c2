import { Shrinker } from "../wasm.ts";

/** A phone refuses a canvas as large as its photographs, so they are read in strips of about this many pixels. */
const STRIP_PIXELS = 2 ** 20;

/** A picture's pixels as RGBA, few enough for each to be a row. None if the browser cannot read it. */
export async function shrunk(file: Blob): Promise<{ width: number; pixels: Blob } | undefined> {
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) return undefined;
  const [shrinker, lines] = [new Shrinker(image.width, image.height), Math.ceil(STRIP_PIXELS / image.width)];
  const canvas = new OffscreenCanvas(image.width, Math.min(lines, image.height));
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.globalCompositeOperation = "copy";
  for (let top = 0; top < image.height; top += lines) {
    context.drawImage(image, 0, -top);
    shrinker.add(new Uint8Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer));
    await new Promise((next) => setTimeout(next));
  }
  const small = { width: shrinker.width, pixels: new Blob([shrinker.pixels()]) };
  shrinker.free();
  image.close();
  return small;
}
