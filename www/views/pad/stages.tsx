// What made the pad's answer.
import type { ComponentChildren, JSX } from "preact";
import { Bars } from "../../ui/exhibits.tsx";
import { Glyph } from "../../ui/glyph.tsx";
import type { Reading, Vote } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { Sketch } from "./pad.tsx";

function Stage({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <figure>
      {children}
      <figcaption>{name}</figcaption>
    </figure>
  );
}

function Voted({ name, vote: { label, share } }: { name: string; vote: Vote }): JSX.Element {
  return (
    <Stage name={name}>
      <p class="vote">
        <b>{label}</b> <small>{share}</small>
      </p>
    </Stage>
  );
}

function Directions({ arrows }: Pick<Reading, "arrows">): JSX.Element {
  const arrow = ([x, y, across, down]: Reading["arrows"][number]): string => {
    const barb = (side: number): string => `${-0.4 * across + side * down} ${-0.4 * down - side * across}`;
    const tip = `${x + across / 2} ${y + down / 2}`;
    return `M${tip}l${-across} ${-down}M${tip}l${barb(0.3)}M${tip}l${barb(-0.3)}`;
  };
  return (
    <svg class="glyph directions" viewBox="-0.08 -0.08 1.16 1.16" aria-hidden="true">
      <path d={arrows.map(arrow).join("")} />
    </svg>
  );
}

/** `withSentence` is false where the panel has said it already. */
export function Stages({ withSentence }: { withSentence: boolean }): JSX.Element {
  const { characters, chosen, reading } = useWorkspace();
  const { ink, shades, arrows, byGrid, byPen, candidates, example, sentence } = reading.value;
  if (!byGrid)
    return (
      <p class="quiet">One network reads the 8×8 grid, and another the pen's directions. Draw, and see both vote.</p>
    );
  const dots = ink.flatMap((line) => Array.from({ length: 32 }, (_, dot) => ((line >>> dot) & 1) * 255));
  const [drawing, taught] = [
    <Sketch strokes={chosen("strokes")} cells={chosen("cells")} />,
    characters.taught.value[example ?? -1],
  ];
  return (
    <>
      {taught && (
        <div class="stages">
          <Stage name="Yours">{drawing}</Stage>
          <Stage name="Example">
            <Sketch {...taught} />
          </Stage>
          <Voted name="Taught" vote={{ label: taught.name, share: "" }} />
        </div>
      )}
      <div class="stages">
        {byPen ? (
          <>
            <Stage name="32×32 ink">
              <Glyph shades={dots} />
            </Stage>
            <Stage name="8×8 counts">
              <Glyph shades={shades.at(-1) ?? []} />
            </Stage>
          </>
        ) : (
          <Stage name="8×8 cells">{drawing}</Stage>
        )}
        <Voted name="By the grid" vote={byGrid} />
      </div>
      {byPen && (
        <div class="stages">
          <Stage name="Strokes">{drawing}</Stage>
          <Stage name="Directions">
            <Directions arrows={arrows} />
          </Stage>
          <Voted name="By the pen" vote={byPen} />
        </div>
      )}
      <figure>
        <figcaption>{byPen ? "Both networks together" : "The network's likeliest"}</figcaption>
        <Bars bars={candidates} />
      </figure>
      {withSentence && <p class="quiet">{sentence}</p>}
    </>
  );
}
