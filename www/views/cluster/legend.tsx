import type { JSX } from "preact";
import { ClassLegend, ColumnLegend } from "../../ui/legend.tsx";
import type { RowStyle } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { isByClass } from "../common/colouring.ts";
import { hintOf } from "./tools.tsx";

function Sample({ style }: { style: RowStyle }): JSX.Element {
  return (
    <svg class={`swatch sample ${typeof style === "string" ? style : ""}`} viewBox="-7 -7 14 14" aria-hidden="true">
      {style === "cross" ? <path d="M-4-4l8 8M4-4l-8 8" /> : <circle r={style === "ringed" ? 3 : 4.5} />}
      {style === "ringed" && <circle r={6.2} fill="none" />}
    </svg>
  );
}

/** It keeps its line while it is empty, so that the figure keeps its size from step to step. */
export function Legend(): JSX.Element {
  const workspace = useWorkspace();
  const { info, report } = workspace.run.shown.value ?? {};
  const isMap = workspace.tabs.current.value === "map";
  return (
    <div class="key row quiet">
      {isByClass(workspace) && workspace.tabs.current.value !== "tree" && <ClassLegend classes={info?.classes ?? []} />}
      {isMap && report?.colours && <ColumnLegend legend={report.colours} />}
      {isMap &&
        report?.key.map(([style, meaning]) => (
          <span key={meaning}>
            <Sample style={style} /> {meaning}
          </span>
        ))}
      {isMap && (hintOf(workspace) ? <b class="hint">{hintOf(workspace)}</b> : report?.legend)}
    </div>
  );
}
