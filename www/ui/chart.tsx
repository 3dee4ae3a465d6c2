import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Chart as ChartData, chartSvg, paintChart } from "../wasm.ts";
import { useExportable } from "./exportables.ts";
import { useLook } from "./look.ts";

function inWords({ title, across, series }: ChartData): string {
  const point = (at?: [number, number]): string =>
    at ? `${+at[1].toPrecision(3)} at ${+at[0].toPrecision(4)}` : "nothing";
  const curves = series
    .filter(({ guide }) => !guide)
    .map(({ name, points }) => `${name} from ${point(points[0])} to ${point(points.at(-1))}`);
  return `${title} against ${across.toLowerCase()}: ${curves.join("; ")}.`;
}

export function Chart({ chart }: { chart: ChartData }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook(canvas, true);
  useEffect(() => {
    if (canvas.current && look) paintChart(canvas.current, chart, look);
  }, [chart, look]);
  useExportable({ name: chart.title, canvas, svg: () => look && chartSvg(chart, { ...look, ratio: 1 }) });
  return (
    <figure class="chart">
      <canvas ref={canvas} role="img" aria-label={inWords(chart)} />
    </figure>
  );
}
