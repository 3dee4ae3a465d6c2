import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { setComparison } from "../../store/actions/compare.ts";
import { chooseMethod, setOptions } from "../../store/actions/run.ts";
import { fileOf, type Options } from "../../store/document.ts";
import { forDistances, optionsFor } from "../../store/options.ts";
import { useExportable } from "../../ui/exportables.ts";
import { usePainter } from "../../ui/painter.ts";
import { Folder } from "../../ui/panel.tsx";
import { lookAround, Pointers, pointerHandlers } from "../../ui/pointers.ts";
import { ProgressBar } from "../../ui/progress.tsx";
import { type Axes, type Change, type DataInfo, restarted } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { inForce } from "../../workspace/run.ts";
import { withChoices } from "../common/in-force.tsx";
import { MethodSelect, MethodSettings } from "../common/method-fields.tsx";
import { Part } from "../common/part.tsx";
import { ScoreList } from "../common/scores.tsx";
import { Trouble } from "../common/trouble.tsx";

interface Props {
  side: string;
  options: Options;
  changes: Change[];
  info: DataInfo;
  onChoose: (options: Options) => void;
  onChange: (options: Options) => void;
}

/** Each run has a worker of its own. */
function Run({ side, options: given, changes, info, onChoose, onChange }: Props): JSX.Element {
  const { chosen, engine: shared } = useWorkspace();
  const source = chosen("source");
  const axes: Axes =
    chosen("axes").kind === "auto" && chosen("options").space === "map" ? { kind: "map" } : chosen("axes");
  const engine = useMemo(() => shared.another(), [shared, fileOf(source)]);
  useEffect(() => () => engine.close(), [engine]);
  const { value, error, progress, stale, cancel, retry } = useAnswer(
    source,
    { kind: "frame", run: { options: given, changes, axes } },
    engine,
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = usePainter(canvas);
  useExportable({ name: side, canvas, svg: () => painter.map.svg() }, !stale && !error);
  const pointers = useMemo(() => new Pointers(painter), [painter]);
  useEffect(() => value?.layout && painter.show(value.layout, value.picture), [painter, value]);
  const report = value?.report;
  const options = inForce(given, stale ? undefined : report?.k);
  return (
    <section class={stale ? "stack stale" : "stack"} aria-label={side} aria-busy={stale}>
      <Part name="method">
        <MethodSelect options={options} source={source} onChange={onChoose} distances={info.distances} />
      </Part>
      <div class="stage">
        <canvas
          ref={canvas}
          class="fading"
          hidden={!!error}
          role="img"
          aria-label={report?.summary ?? "Map"}
          {...pointerHandlers(pointers, () => lookAround(painter, report?.axes.kind === "solid"))}
        />
        {error && !stale && <Trouble error={error} rows={info.rows} onRetry={retry} />}
        {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      </div>
      <div class="stack fading">
        <p class="quiet">{report && withChoices(report.summary, report.inForce)}</p>
        {report?.scores && <ScoreList scores={report.scores} column={info.classColumn} />}
      </div>
      <Part name="method">
        <Folder id="settings" title="Settings">
          <MethodSettings options={options} onChange={onChange} distances={info.distances} />
        </Folder>
      </Part>
    </section>
  );
}

export function Pair({ info }: Pick<Props, "info">): JSX.Element {
  const { act, chosen } = useWorkspace();
  const [changes, { rival }] = [chosen("changes"), chosen("compare")];
  const suited = (options: Options): Options => (info.distances ? forDistances(options) : options);
  const setRival = (rival: Options): void => act(setComparison({ rival }));
  return (
    <div class="pair">
      <Run
        info={info}
        side="First run"
        options={suited(chosen("options"))}
        changes={changes}
        onChoose={(options) => act(chooseMethod(options))}
        onChange={(options) => act(setOptions(options))}
      />
      <Run
        info={info}
        side="Second run"
        options={suited(optionsFor(rival.method, rival, chosen("source")))}
        changes={restarted(changes)}
        onChoose={setRival}
        onChange={setRival}
      />
    </div>
  );
}
