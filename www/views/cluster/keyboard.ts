// The map by keyboard: arrows move it under a crosshair, and Space presses and releases there.

import type { Painter } from "../../ui/painter.ts";
import { ARROWS, type Drag, lookAround, type Point, zoomCentre } from "../../ui/pointers.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export const KEYS =
  "Arrow keys move it under a crosshair, and plus and minus zoom. Enter clicks at the crosshair; Space starts and ends a drag.";
const STRIDE = 12;

export class Keyboard {
  #held?: { drag: Drag; at: Point };

  constructor(
    readonly workspace: Workspace,
    readonly painter: Painter,
    readonly point: (at: Point) => void,
    readonly begin: (at: Point) => Drag,
  ) {}

  /** Returns whether the key meant something. */
  press(key: string): boolean {
    const { width = 0, height = 0 } = this.painter.look ?? {};
    const from = this.#held?.at ?? [width / 2, height / 2];
    const [arrow, factor] = [ARROWS[key], { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[key]];
    if (factor) zoomCentre(this.painter, factor);
    else if (arrow) this.#move(from, [from[0] + STRIDE * arrow[0], from[1] + STRIDE * arrow[1]]);
    else if (key === " " && !this.#held) this.#held = { drag: this.begin(from), at: from };
    else if (key === " " || key === "Enter") {
      (this.#held?.drag ?? this.begin(from)).end?.(from);
      this.#held = undefined;
    } else return false;
    return true;
  }

  #move(from: Point, to: Point): void {
    if (this.#held) {
      this.#held.drag.move(to, from);
      this.#held.at = to;
    } else {
      lookAround(
        this.painter,
        !this.workspace.net.isShown.peek() && this.workspace.run.shown.peek()?.report.axes.kind === "solid",
      ).move(from, to);
      this.point(from);
    }
  }
}
