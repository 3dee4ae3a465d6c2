import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Bridge } from "../../engine/bridge.ts";
import type { Change, DataInfo } from "../../wasm.ts";
import { rerun } from "../cluster/changes.ts";
import { MethodSelect, MethodSettings } from "../cluster/method-panel.tsx";
import { lookAround, Pointers, pointerHandlers } from "../cluster/navigation.ts";
import { forDistances, optionsFor } from "../cluster/options.ts";
import { ScoreList } from "../cluster/quality-panel.tsx";
import { useFigure } from "../export/figures.ts";
import { useAnswer } from "../parts/answer.ts";
import { usePainter } from "../parts/painter.ts";
import { Folder } from "../parts/panel.tsx";
import { ProgressBar } from "../parts/progress.tsx";
import { core } from "../services.ts";
import { Part } from "../share/parts.tsx";
import { chosen, type Options } from "../state.ts";
import { adjust } from "./grid.tsx";

interface Props {
  side: string;
  options: Options;
  changes: Change[];
  info: DataInfo;
  onChange: (options: Options) => void;
}

/** Each run has a worker of its own. */
function Run({ side, options, changes, info, onChange }: Props): JSX.Element {
  const source = chosen("source");
  const axes = chosen("axes").kind === "auto" && chosen("options").space === "map" ? "map" : chosen("axes");
  const bridge = useMemo(() => new Bridge(core.module), []);
  useEffect(() => () => bridge.close(), [bridge]);
  const { value, error, progress, cancel } = useAnswer(
    (control) =>
      bridge.ask("frame", control, source, {
        options,
        changes,
        step: undefined,
        axes: axes === "map" ? { kind: axes } : axes,
      }),
    [source, options, changes, axes],
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  useFigure(side, canvas, () => painter.map.svg());
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  useEffect(() => value?.layout && painter.show(value.layout, value.picture), [painter, value]);
  const report = value?.report;
  return (
    <section class="stack" aria-label={side}>
      <Part name="method">
        <MethodSelect options={options} source={source} onChange={onChange} distances={info.distances} />
      </Part>
      <div class="stage">
        <canvas
          ref={canvas}
          hidden={!!error}
          role="img"
          aria-label={report?.summary ?? "Map"}
          {...pointerHandlers(pointers, () => lookAround(painter, report?.axes.kind === "solid"))}
        />
        {error && <p role="alert">{error.message}</p>}
        {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      </div>
      <p class="quiet">{report?.summary}</p>
      {report?.scores && <ScoreList scores={report.scores} column={info.classColumn} />}
      <Part name="method">
        <Folder title="Settings">
          <MethodSettings options={options} onChange={onChange} distances={info.distances} />
        </Folder>
      </Part>
    </section>
  );
}

export function Pair({ info }: Pick<Props, "info">): JSX.Element {
  const [source, changes, { rival }] = [chosen("source"), chosen("changes"), chosen("compare")];
  const [options, suited] = [chosen("options"), (own: Options): Options => (info.distances ? forDistances(own) : own)];
  const firstOptions = useMemo(() => suited(options), [options, info]);
  const rivalOptions = useMemo(() => suited(optionsFor(rival.method, rival, source)), [rival, source, info]);
  const addedRows = useMemo(
    () => changes.filter(({ action }) => action.kind === "rows").map(({ action }) => ({ step: 0, action })),
    [changes],
  );
  return (
    <div class="pair">
      <Run info={info} side="First run" options={firstOptions} changes={changes} onChange={rerun} />
      <Run
        info={info}
        side="Second run"
        options={rivalOptions}
        changes={addedRows}
        onChange={(rival) => adjust({ rival })}
      />
    </div>
  );
}
