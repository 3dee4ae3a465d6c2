import type { JSX } from "preact";
import { colourOf } from "../wasm.ts";
import { dark } from "./theme.ts";

/** A tiny map. Each dot is x and y from 0 to 100, and a label. */
export function Dots({ dots, size }: { dots: number[][]; size: number }): JSX.Element {
  const paths = new Map<number, string>();
  for (const [x, y, label = 0] of dots) paths.set(label, `${paths.get(label) ?? ""}M${x} ${y}h0`);
  return (
    <svg viewBox="-8 -8 116 116" aria-hidden="true" stroke-linecap="round" stroke-width={size}>
      {[...paths].map(([label, path]) => (
        <path key={label} d={path} stroke={colourOf(label, dark.value)} />
      ))}
    </svg>
  );
}
