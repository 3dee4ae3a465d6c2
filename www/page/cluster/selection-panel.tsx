import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { clusterName } from "../format.ts";
import { Exhibits } from "../parts/exhibits.tsx";
import { IconButton } from "../parts/icon.tsx";
import { Panel } from "../parts/panel.tsx";
import { inspection, select, selection } from "./selection.ts";

export function SelectionPanel({ inviting }: { inviting: boolean }): JSX.Element | null {
  const [chosen, exhibits] = [selection.value, inspection.value?.exhibits];
  const top = useRef<HTMLDivElement>(null);
  // Only the side column is scrolled to the members: on a phone the map must stay where it is.
  useEffect(() => {
    const side = top.current?.closest<HTMLElement>(".side");
    if (side && top.current) side.scrollTop = Math.max(0, top.current.offsetTop - side.clientHeight / 3);
  }, [chosen, exhibits === undefined]);
  if (!chosen) {
    return inviting ? (
      <Panel title="Profile">
        <p class="quiet">Click a cluster in the map, or lasso some rows, to see which columns set them apart.</p>
      </Panel>
    ) : null;
  }
  return (
    <div ref={top}>
      <Panel
        title={chosen.kind === "cluster" ? clusterName(chosen.label) : "Selected rows"}
        aside={<IconButton icon="close" label="Deselect" onClick={() => select()} />}
      >
        <Exhibits exhibits={exhibits} />
      </Panel>
    </div>
  );
}
