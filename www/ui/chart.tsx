import type { HTMLAttributes, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Chart as ChartData, chartSvg, chartValuesAt, paintChart } from "../wasm.ts";
import { useExportable } from "./exportables.ts";
import { useLook } from "./look.ts";
import { type Point, positionOf } from "./pointers.ts";

function inWords({ title, across, series }: ChartData): string {
  const point = (at?: [number, number]): string =>
    at ? `${+at[1].toPrecision(3)} at ${+at[0].toPrecision(4)}` : "nothing";
  const curves = series
    .filter(({ guide }) => !guide)
    .filter(({ points }) => points.length)
    .map(({ name, points }) => `${name} from ${point(points[0])} to ${point(points.at(-1))}`);
  return `${title} against ${across.toLowerCase()}: ${curves.join("; ")}.`;
}

interface Props {
  chart: ChartData;
  /** What Export calls it. */
  name?: string;
  /** Is told the values under the pointer, as it is pressed and dragged. */
  onPoint?: (values: Point, drag: unknown) => void;
  /** In place of those of a plain picture. */
  attributes?: Omit<HTMLAttributes<HTMLElement>, "ref">;
}

export function Chart({ chart, name = chart.title, onPoint, attributes }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook(canvas, true);
  useEffect(() => {
    if (canvas.current && look) paintChart(canvas.current, chart, look);
  }, [chart, look]);
  useExportable({ name, svg: () => chartSvg(chart) });
  // A drag keeps the scales that it began with, since its own effect may change them.
  const dragged = useRef<{ chart: ChartData }>(undefined);
  const point = (event: PointerEvent): void => {
    if (event.type === "pointerdown") canvas.current?.setPointerCapture(event.pointerId);
    if (event.type === "pointerdown") dragged.current = { chart };
    if (!look || !dragged.current || !canvas.current?.hasPointerCapture(event.pointerId)) return;
    const [x = 0, y = 0] = chartValuesAt(dragged.current.chart, look, ...positionOf(event));
    onPoint?.([x, y], dragged.current);
  };
  const pointing = onPoint && { class: "pointable", onPointerDown: point, onPointerMove: point };
  return (
    <figure class="chart">
      <canvas ref={canvas} role="img" aria-label={inWords(chart)} {...pointing} {...(attributes as object)} />
    </figure>
  );
}
