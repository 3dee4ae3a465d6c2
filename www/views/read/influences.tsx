// The picture that is being read, with how much each of its cells matters to the answer.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ARROWS } from "../../ui/pointers.ts";
import type { Influence } from "../../wasm.ts";
import { cellAt } from "../pad/nibs.ts";

const LEGEND = "Inked or blank as it is, a blue cell speaks for the answer and an orange one against.";

export function Influences({ shades, influences }: { shades: number[]; influences: Influence[] }): JSX.Element {
  const [pointed, point] = useState<number>();
  const onKeyDown = (event: KeyboardEvent): void => {
    const [arrow, at] = [ARROWS[event.key], pointed ?? 0];
    if (!arrow) return;
    event.preventDefault();
    point(cellAt((at % 8) + arrow[0], (at >> 3) + arrow[1]));
  };
  return (
    <figure class="influences">
      <figcaption>How much each cell matters</figcaption>
      <div
        class="cells"
        role="application"
        tabIndex={0}
        aria-label="How much each cell matters"
        aria-description="Arrow keys move over the cells."
        onKeyDown={onKeyDown}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && point(undefined)}
      >
        {influences.map(({ effect, decides }, cell) => (
          <span
            key={cell}
            class={cell === pointed ? "last" : ""}
            style={{ "--shade": (shades[cell] ?? 0) / 255 }}
            onPointerEnter={() => point(cell)}
          >
            <i
              class={`${effect < 0 ? "against" : "for"} ${decides ? "decides" : ""}`}
              style={{ "--size": Math.abs(effect) }}
            />
          </span>
        ))}
      </div>
      <p class="quiet" aria-live="polite">
        {pointed === undefined
          ? `${LEGEND}${influences.some(({ decides }) => decides) ? " Changing a ringed one changes the answer." : ""} Point at a cell.`
          : `Row ${(pointed >> 3) + 1}, column ${(pointed % 8) + 1}. ${influences[pointed]?.sentence}`}
      </p>
    </figure>
  );
}
