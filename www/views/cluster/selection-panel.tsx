import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Exhibits } from "../../ui/exhibits.tsx";
import { clusterName } from "../../ui/format.ts";
import { IconButton } from "../../ui/icon.tsx";
import { Panel } from "../../ui/panel.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { LeaveOut } from "../table/leave-out.tsx";

export function SelectionPanel(): JSX.Element | null {
  const { run, selecting, tabs } = useWorkspace();
  const [chosen, exhibits] = [selecting.selection.value, selecting.inspection.value?.exhibits];
  const top = useRef<HTMLDivElement>(null);
  // Only the side column is scrolled to the members: on a phone the map must stay where it is.
  useEffect(() => {
    const side = top.current?.closest<HTMLElement>(".side");
    if (side && top.current) side.scrollTop = Math.max(0, top.current.offsetTop - side.clientHeight / 3);
  }, [chosen, exhibits === undefined]);
  if (!chosen || !exhibits) return null;
  const { report, info } = run.shown.value ?? {};
  const given = report?.clusters.find(({ label }) => chosen.kind === "cluster" && label === chosen.label)?.name;
  return (
    <div ref={top} class="fading">
      <Panel
        title={chosen.kind === "cluster" ? clusterName(chosen.label, given) : "Selected rows"}
        aside={<IconButton icon="close" label="Deselect" onClick={() => selecting.select()} />}
      >
        {info?.tabular && tabs.current.value !== "rows" && <LeaveOut />}
        <Exhibits exhibits={exhibits} />
      </Panel>
    </div>
  );
}
