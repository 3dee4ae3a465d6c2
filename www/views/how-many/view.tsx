// The How many? tab: every measure's curve beside the map, which follows the k or ε that is picked in one.
import type { ComponentChildren, JSX } from "preact";
import { chooseMethod, slideOptions } from "../../store/actions/run.ts";
import { Asking } from "../../ui/asking.tsx";
import { Chart } from "../../ui/chart.tsx";
import { ARROWS, type Point } from "../../ui/pointers.ts";
import { Stale } from "../../ui/stale.tsx";
import type { Chart as ChartData, Finding } from "../../wasm.ts";
import { useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { chartName, useSweep } from "./sweep.ts";

function KDistances({ chart }: { chart: ChartData }): JSX.Element {
  const { act, isFree, run } = useWorkspace();
  const eps = isFree("method") ? chart.level?.[0] : undefined;
  const slide = (value: number, drag?: unknown): void => {
    if (value > 0) act(slideOptions({ ...run.options.peek(), eps: Number(value.toPrecision(3)) }, drag));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow || !eps) return;
    event.preventDefault();
    slide(eps * 1.05 ** (arrow[0] - arrow[1]));
  };
  const slider = {
    role: "slider",
    tabIndex: 0,
    "aria-label": "ε in the k-distance plot",
    "aria-valuenow": eps,
    "aria-valuemin": 0,
    "aria-valuemax": Math.max(eps ?? 0, chart.series[0]?.points.at(-1)?.[1] ?? 0),
    onKeyDown,
  } as const;
  return (
    <div class="upright">
      <Chart
        chart={chart}
        name="k-distance plot"
        onPoint={eps ? ([, y], drag) => slide(y, drag) : undefined}
        attributes={eps ? slider : undefined}
      />
      <p class="quiet">
        {eps ? "Rows below the line are core rows. Drag ε to where the curve turns up." : "Each row's core distance."}
      </p>
    </div>
  );
}

function Measure({
  finding: { name, best, rule, chart },
  k,
  choose,
}: {
  finding: Finding;
  k?: number;
  choose?: (k: number, drag?: unknown) => void;
}): JSX.Element {
  const ks = chart.series[0]?.points.map(([own]) => own) ?? [];
  const pick = ([x]: Point, drag: unknown): void =>
    choose?.(Math.max(Math.min(...ks), Math.min(Math.max(...ks), Math.round(x))), drag);
  return (
    <div>
      <Chart chart={{ ...chart, marker: k }} name={chartName(name)} onPoint={choose && pick} />
      <p class="quiet">
        {best === undefined ? (
          <b>No k in this range.</b>
        ) : (
          <button
            type="button"
            class="small"
            aria-label={`${name}: use k = ${best}`}
            aria-pressed={best === k}
            disabled={!choose}
            onClick={() => choose?.(best)}
          >
            k = {best}
          </button>
        )}{" "}
        {rule}
      </p>
    </div>
  );
}

export function HowMany({ map }: { map: ComponentChildren }): JSX.Element {
  const { act, isFree, run, selecting } = useWorkspace();
  const { report, run: request } = run.shown.value ?? {};
  const { asked, findings, caption, options } = useSweep();
  const diagnosis = useFrameAnswer(request?.options ? { kind: "diagnosis" } : undefined);
  const { silhouettes, rows = [], kDistances } = diagnosis.value ?? {};
  const choose = (k: number, drag?: unknown): void => {
    if (options) act({ ...chooseMethod({ ...options, k }), name: "choose k", merge: drag });
  };
  return (
    <div class="stage flowing">
      <section
        class="scrolled"
        tabIndex={0}
        aria-label="The measures"
        aria-busy={[diagnosis, ...asked].some(({ stale }) => stale)}
      >
        <div class="how-many">
          <div class="linked">
            {map}
            <Stale when={diagnosis.stale}>
              {silhouettes && (
                <Chart
                  chart={silhouettes}
                  onPoint={([x]) => selecting.selectRows(rows.slice(Math.round(x) - 1, Math.round(x)))}
                />
              )}
            </Stale>
          </div>
          <div class="stack">
            {kDistances && <KDistances chart={kDistances} />}
            {request?.options && (
              <p class="fading">
                {caption} {isFree("method") && "Click in a curve to see that k."}
              </p>
            )}
            <Stale when={asked[0]?.stale ?? false}>
              <div class="measures">
                {findings.map((finding) => (
                  <Measure
                    key={finding.name}
                    finding={finding}
                    k={report?.count}
                    choose={isFree("method") ? choose : undefined}
                  />
                ))}
              </div>
            </Stale>
            {asked.map((own, index) => (
              <Asking key={index} asked={own} />
            ))}
          </div>
        </div>
      </section>
    </div>
  );
}
