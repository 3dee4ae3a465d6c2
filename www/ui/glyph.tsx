import type { JSX } from "preact";
import { colourOf, symbolOf } from "../wasm.ts";
import { dark } from "./theme.ts";

const LEVELS = 8;

/** A square picture of grey levels from 0 to 255, such as 8×8 counts. */
export function Glyph({ shades, label }: { shades: ArrayLike<number>; label?: string }): JSX.Element {
  const side = Math.sqrt(shades.length) || 8;
  const paths = new Map<number, string>();
  Array.from(shades).forEach((shade, cell) => {
    const level = Math.round((shade / 255) * LEVELS);
    if (level) paths.set(level, `${paths.get(level) ?? ""}M${cell % side} ${Math.floor(cell / side)}h1v1h-1z`);
  });
  return (
    <svg class="glyph" viewBox={`0 0 ${side} ${side}`} role="img" aria-label={label} aria-hidden={!label}>
      {[...paths].map(([level, path]) => (
        <path key={level} d={path} opacity={level / LEVELS} />
      ))}
    </svg>
  );
}

/** The colour and symbol that a cluster or class has in the map. */
export function Swatch({ label, colour }: { label: number; colour?: string }): JSX.Element {
  return (
    <svg class="swatch" viewBox="-1.45 -1.45 2.9 2.9" aria-hidden="true">
      <polygon points={symbolOf(label).join(" ")} fill={colour ?? colourOf(label, dark.value)} />
    </svg>
  );
}
