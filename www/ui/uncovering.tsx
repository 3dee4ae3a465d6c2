// A picture that is uncovered cell by cell, while classes drop out.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, type Exhibit } from "../wasm.ts";
import { IconButton } from "./icon.tsx";
import { reducedMotion } from "./theme.ts";

const STEP_MS = 260;

export function Uncovering({ picture, names, steps }: Exhibit & { kind: "uncovering" }): JSX.Element {
  const [{ seen, isPlaying }, setState] = useState({ seen: steps.length, isPlaying: false });
  const replay = (): void => setState({ seen: 0, isPlaying: true });
  useEffect(() => (reducedMotion.peek() ? setState({ seen: steps.length, isPlaying: false }) : replay()), [steps]);
  useEffect(() => {
    if (!isPlaying || seen >= steps.length) return;
    const timer = setTimeout(() => setState({ seen: seen + 1, isPlaying }), Math.min(STEP_MS, 4000 / steps.length));
    return () => clearTimeout(timer);
  }, [seen, isPlaying, steps]);
  const shown = steps.slice(0, seen);
  const left = shown.at(-1)?.[1] ?? [...names.keys()];
  return (
    <div class="uncovering">
      <ol class="cells" aria-hidden="true">
        {picture.map((shade, cell) => {
          const turn = shown.findIndex(([own]) => own === cell) + 1;
          return (
            <li
              key={cell}
              class={turn ? `seen ${shade > 128 ? "inked" : ""} ${turn === seen ? "last" : ""}` : ""}
              style={{ "--shade": shade / 255 }}
            >
              {turn || ""}
            </li>
          );
        })}
      </ol>
      <div class="stack">
        <p>
          After {counted(shown.length, "pixel")}: {left.length} of {names.length} left
        </p>
        <ul class="in-play">
          {names.map((name, index) => (
            <li key={name}>{left.includes(index) ? <b>{name}</b> : <s>{name}</s>}</li>
          ))}
        </ul>
        <div class="row">
          <IconButton icon="restart" label="Uncover them again" onClick={replay} />
          <input
            type="range"
            aria-label="Pixels uncovered"
            max={steps.length}
            value={seen}
            onInput={(event) => setState({ seen: event.currentTarget.valueAsNumber, isPlaying: false })}
          />
        </div>
      </div>
    </div>
  );
}
