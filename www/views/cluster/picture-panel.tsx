import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useExportable } from "../../ui/exportables.ts";
import { Panel } from "../../ui/panel.tsx";
import { Stale } from "../../ui/stale.tsx";
import type { Bytes } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

function Picture({ pixels, width, caption }: { pixels: Bytes; width: number; caption: string }): JSX.Element {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => canvas.current?.getContext("2d")?.putImageData(image, 0, 0));
  useExportable({ name: `The picture ${caption.toLowerCase()}`, canvas });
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
  const frame = useWorkspace().run.shown.value;
  const isReduced = frame?.info.picture && frame.run.options;
  const { value, stale } = useAnswer(frame?.source, isReduced ? { kind: "reduction", run: frame.run } : undefined);
  if (!value) return null;
  const [{ width, palette, bits, error }, [before, after]] = value;
  return (
    <Panel title="Fewer colours" class="reduction">
      <Stale when={stale}>
        <div class="pictures">
          <Picture pixels={before} width={width} caption="Before" />
          <Picture pixels={after} width={width} caption="After" />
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
      </Stale>
    </Panel>
  );
}
