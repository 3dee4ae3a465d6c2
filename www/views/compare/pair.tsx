import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Answer } from "../../engine/messages.ts";
import { setComparison } from "../../store/actions/compare.ts";
import { chooseMethod, setOptions } from "../../store/actions/run.ts";
import { fileOf, type Options } from "../../store/document.ts";
import { forDistances, optionsFor } from "../../store/options.ts";
import type { Asked } from "../../ui/async.ts";
import { Exhibits } from "../../ui/exhibits.tsx";
import { useExportable } from "../../ui/exportables.ts";
import { Tick } from "../../ui/fields.tsx";
import { type Painter, usePainter, useTreeStrip } from "../../ui/painter.ts";
import { Folder } from "../../ui/panel.tsx";
import { lookAround, Pointers, pointerHandlers } from "../../ui/pointers.ts";
import { ProgressBar } from "../../ui/progress.tsx";
import { Stale } from "../../ui/stale.tsx";
import { type Axes, type Change, type DataInfo, type Exhibit, restarted } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { inForce } from "../../workspace/run.ts";
import { withChoices } from "../common/in-force.tsx";
import { MethodSelect, MethodSettings } from "../common/method-fields.tsx";
import { Part } from "../common/part.tsx";
import { ScoreList } from "../common/scores.tsx";
import { SampleButton, Trouble } from "../common/trouble.tsx";

interface Side {
  name: string;
  given: Options;
  asked: Asked<Answer<"frame">>;
  painter: Painter;
}

/** Each run has an engine of its own. */
function useSide(name: string, given: Options, changes: Change[]): Side {
  const { chosen, engine: shared } = useWorkspace();
  const source = chosen("source");
  const axes: Axes =
    chosen("axes").kind === "auto" && chosen("options").space === "map" ? { kind: "map" } : chosen("axes");
  const engine = useMemo(() => shared.another(), [shared, fileOf(source)]);
  useEffect(() => () => engine.close(), [engine]);
  const asked = useAnswer(
    source,
    { kind: "frame", run: { options: given, changes, axes, names: chosen("names") } },
    engine,
  );
  const [painter, { value, stale, error }] = [usePainter(useRef<HTMLCanvasElement>(null)), asked];
  useExportable({ name, svg: () => painter.map.svg() }, !stale && !error);
  useEffect(() => value?.layout && painter.show(value.layout, value.picture), [painter, value]);
  return { name, given, asked, painter };
}

function Tree({ side: { name, painter, asked } }: { side: Side }): JSX.Element {
  const canvas = useTreeStrip(painter);
  useExportable({ name: `${name}'s tree`, svg: () => painter.map.treeSvg() }, !asked.stale);
  return (
    <div class="stage tree fading">
      <canvas ref={canvas} role="img" aria-label={`${name}'s tree`} />
    </div>
  );
}

interface Props {
  side: Side;
  info: DataInfo;
  onChoose: (options: Options) => void;
  onChange: (options: Options) => void;
}

function Run({ side, info, onChoose, onChange }: Props): JSX.Element {
  const { name, given, painter, asked } = side;
  const { value, error, progress, stale, cancel, retry } = asked;
  const [source, pointers] = [useWorkspace().chosen("source"), useMemo(() => new Pointers(painter), [painter])];
  const report = value?.report;
  const options = inForce(given, stale ? undefined : report?.k);
  return (
    <section class={stale ? "stack stale" : "stack"} aria-label={name} aria-busy={stale}>
      <Part name="method">
        <MethodSelect options={options} source={source} onChange={onChoose} distances={info.distances} />
      </Part>
      <div class="stage">
        <canvas
          ref={painter.canvas}
          class="fading"
          hidden={!!error}
          role="img"
          aria-label={report?.summary ?? "Map"}
          {...pointerHandlers(pointers, () => lookAround(painter, report?.axes.kind === "solid"))}
        />
        {error && !stale && <Trouble error={error} rows={info.rows} onRetry={retry} />}
        {progress && <ProgressBar progress={progress} onCancel={cancel} shortcut={<SampleButton rows={info.rows} />} />}
      </div>
      {(report?.tree || report?.condensed) && <Tree side={side} />}
      <div class="stack fading">
        <p class="quiet">{report && withChoices(report.summary, report.inForce)}</p>
        <Part name="quality">{report?.scores && <ScoreList scores={report.scores} column={info.classColumn} />}</Part>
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
  const { act, chosen, isFree } = useWorkspace();
  const [changes, { rival }] = [chosen("changes"), chosen("compare")];
  const suited = (options: Options): Options => (info.distances ? forDistances(options) : options);
  const setRival = (rival: Options): void => act(setComparison({ rival }));
  const first = useSide("First run", suited(chosen("options")), changes);
  const second = useSide("Second run", suited(optionsFor(rival.method, rival, chosen("source"))), restarted(changes));
  const [[marks, setMarks], [agreement, setAgreement]] = [useState(true), useState<Exhibit[]>()];
  const isStale = first.asked.stale || second.asked.stale;
  useEffect(() => {
    if (isStale) return;
    const hasBoth = first.asked.value && second.asked.value;
    setAgreement(hasBoth && first.painter.change((map) => second.painter.change((other) => map.compare(other, marks))));
  }, [first.asked.value, second.asked.value, isStale, marks]);
  return (
    <>
      <div class="pair">
        <Run
          info={info}
          side={first}
          onChoose={(options) => act(chooseMethod(options))}
          onChange={(options) => act(setOptions(options))}
        />
        <Run info={info} side={second} onChoose={setRival} onChange={setRival} />
      </div>
      {agreement && isFree("quality") && (
        <Stale when={isStale}>
          <h2>How they agree</h2>
          <Tick
            label="Mark the rows on which they differ, with rings or, if many, as crosses"
            checked={marks}
            onChange={setMarks}
          />
          <Exhibits exhibits={agreement} />
        </Stale>
      )}
    </>
  );
}
