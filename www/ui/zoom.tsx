import type { JSX } from "preact";
import { IconButton } from "./icon.tsx";
import type { Painter } from "./painter.ts";
import { zoomCentre } from "./pointers.ts";

export function Zoom({ painter }: { painter: Painter }): JSX.Element {
  return (
    <div class="zoom">
      <IconButton icon="plus" label="Zoom in" onClick={() => zoomCentre(painter, 1.4)} />
      <IconButton icon="minus" label="Zoom out" onClick={() => zoomCentre(painter, 1 / 1.4)} />
      <IconButton icon="fit" label="Fit the map" onClick={() => painter.change((map) => map.fit())} />
    </div>
  );
}
