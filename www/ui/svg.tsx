// Figures that the core has drawn as SVG. It escapes the users' text in them.
import type { JSX } from "preact";

/** Across a page's text, this is 300 dots to the inch. */
const PRINT_PIXELS = 2160;
/** Browsers refuse a taller canvas. */
const MOST_PIXELS = 16_000;

export function Svg({
  svg = "",
  label,
  class: style = "",
}: {
  svg?: string;
  label?: string;
  class?: string;
}): JSX.Element {
  return (
    <div
      class={`drawn ${style}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
      dangerouslySetInnerHTML={{ __html: svg }}
    />
  );
}

export async function pngOf(svg: string): Promise<Blob | null> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(5, PRINT_PIXELS / image.width, MOST_PIXELS / image.height);
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
