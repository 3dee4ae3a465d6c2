import { h, type JSX } from "preact";
import type { Formula, MathElement } from "../wasm.ts";

function element({ tag, text, children }: MathElement): JSX.Element {
  return h(tag, tag === "mo" ? { stretchy: "false" } : {}, text || children.map(element));
}

/** Browsers do not break a line of MathML, so each piece is one by itself. */
export function Formulas({ formulas }: { formulas: Formula[] }): JSX.Element {
  return (
    <ul class="formulas">
      {formulas.map(({ pieces, remark }, index) => (
        <li key={index}>
          {pieces.map((piece, index) => (
            <math key={index}>
              {index > 0 && <mrow />}
              {piece.children.map(element)}
            </math>
          ))}
          {remark && <small> {remark}</small>}
        </li>
      ))}
    </ul>
  );
}
