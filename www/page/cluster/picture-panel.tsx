import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Reduced } from "../../engine/engine.ts";
import { useFigure } from "../export/figures.ts";
import { useAnswer } from "../parts/answer.ts";
import { Panel } from "../parts/panel.tsx";
import { engine } from "../services.ts";
import { shown } from "./run.ts";

function Picture({
  pixels,
  width,
  caption,
}: {
  pixels: Reduced["before"];
  width: number;
  caption: string;
}): JSX.Element {
  const image = new ImageData(pixels, width);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => canvas.current?.getContext("2d")?.putImageData(image, 0, 0));
  useFigure(`The picture ${caption.toLowerCase()}`, canvas);
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <canvas
        ref={canvas}
        width={width}
        height={image.height}
        role="img"
        aria-label={`The picture ${caption.toLowerCase()}`}
      />
    </figure>
  );
}

export function PicturePanel(): JSX.Element | null {
  const frame = shown.value?.info.picture ? shown.value : undefined;
  const { value } = useAnswer(
    (control) => frame && engine.ask("reduction", control, frame.source, frame.request),
    [frame],
  );
  if (!value) return null;
  const { width, palette, bits, error } = value.reduction;
  return (
    <Panel title="Fewer colours" class="reduction">
      <div class="pictures">
        <Picture pixels={value.before} width={width} caption="Before" />
        <Picture pixels={value.after} width={width} caption="After" />
      </div>
      <div class="palette" role="img" aria-label="Palette">
        {palette.slice(0, 256).map((colour) => (
          <i key={String(colour)} style={{ background: `rgb(${colour})` }} />
        ))}
      </div>
      <dl class="scores">
        <div>
          <dt>Colours</dt>
          <dd>{palette.length}</dd>
        </div>
        <div>
          <dt>Bits per pixel</dt>
          <dd>24 → {bits}</dd>
        </div>
        <div>
          <dt>RMS error</dt>
          <dd>{error.toFixed(1)}</dd>
        </div>
      </dl>
    </Panel>
  );
}
