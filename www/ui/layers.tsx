// A network at work: its inputs at the left, a column of units for each hidden layer, and its outputs at the right.
import type { JSX } from "preact";
import type { Exhibit } from "../wasm.ts";

const [WIDTH, HEIGHT] = [620, 360];
const [PICTURE, OUTPUTS_AT] = [128, 400];

interface Placed {
  x: number;
  y: number;
  size: number;
}

/** Units in a block around `middle`, in as few columns as leave them large enough to see. */
function block(units: number, middle: number): Placed[] {
  const columns = Math.ceil(Math.sqrt(units / 16));
  const rows = Math.ceil(units / columns);
  const size = Math.min(26, HEIGHT / rows);
  return Array.from({ length: units }, (_, unit) => ({
    x: middle + size * ((unit % columns) - (columns - 1) / 2),
    y: HEIGHT / 2 + size * (Math.floor(unit / columns) - (rows - 1) / 2),
    size,
  }));
}

function pixel(cell: number): Placed {
  const size = PICTURE / 8;
  return { x: 1 + size * ((cell % 8) + 0.5), y: HEIGHT / 2 + size * ((cell >> 3) - 3.5), size };
}

export function Layers({ picture, names, layers, outputs, links }: Exhibit & { kind: "layers" }): JSX.Element {
  const first = picture || names.length ? PICTURE + (picture ? -8 : 12) : 30;
  const gap = (OUTPUTS_AT - first) / layers.length;
  const line = Math.min(40, HEIGHT / outputs.length);
  const places: Placed[][] = [
    ...layers.map((units, layer) =>
      picture && !layer ? picture.map((_, cell) => pixel(cell)) : block(units.length, first + gap * layer),
    ),
    outputs.map((_, unit) => ({ x: OUTPUTS_AT, y: HEIGHT / 2 + line * (unit - (outputs.length - 1) / 2), size: 18 })),
  ];
  const sign = (value: number): string => (value < 0 ? "against" : "for");
  const unit = (activity: number, { x, y, size }: Placed): JSX.Element => (
    <circle class={sign(activity)} cx={x} cy={y} r={0.42 * size} fill-opacity={Math.abs(activity)} />
  );
  const answer = outputs.find(({ strong }) => strong);
  return (
    <svg
      class="layers"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Layers of ${layers.map(({ length }) => length).join(", ")} units. The output ${answer?.label} has ${answer?.text}.`}
    >
      {picture?.map((shade, cell) => {
        const { x, y, size } = pixel(cell);
        return (
          <rect key={cell} x={x - size / 2} y={y - size / 2} width={size} height={size} fill-opacity={shade / 255} />
        );
      })}
      {!picture &&
        names.map((name, index) => (
          <text key={index} x={first - 16} y={places[0]?.[index]?.y} text-anchor="end">
            {name}
          </text>
        ))}
      {layers.map((units, layer) => (
        <g key={layer} style={{ "--layer": layer }}>
          {(layer > 0 || !picture) && places[layer]?.map((place, index) => unit(units[index] ?? 0, place))}
        </g>
      ))}
      {links.map(({ layer, units, strength }, index) => {
        const [from, to] = [places[layer]?.[units[0]], places[layer + 1]?.[units[1]]];
        return (
          <line
            key={index}
            class={sign(strength)}
            x1={from?.x}
            y1={from?.y}
            x2={to?.x}
            y2={to?.y}
            stroke-width={0.4 + 2.2 * Math.abs(strength)}
          />
        );
      })}
      <g style={{ "--layer": layers.length }}>
        {places.at(-1)?.map((place, index) => {
          const { label = "", value = 0, text, strong } = outputs[index] ?? {};
          return (
            <g key={index} class={strong ? "strong" : ""}>
              {unit(value, place)}
              <text x={place.x + 16} y={place.y}>
                {label}
              </text>
              <text x={WIDTH} y={place.y} text-anchor="end">
                {text}
              </text>
            </g>
          );
        })}
      </g>
    </svg>
  );
}
