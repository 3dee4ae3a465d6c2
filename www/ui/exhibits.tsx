// Draws whatever a method has to show, without knowing the method.
import type { JSX } from "preact";
import { type Bar, type Cell, colourOf, type Exhibit, type Tile } from "../wasm.ts";
import { Chart } from "./chart.tsx";
import { useExportable } from "./exportables.ts";
import { Glyph } from "./glyph.tsx";
import { Layers } from "./layers.tsx";
import { dark } from "./theme.ts";
import { Uncovering } from "./uncovering.tsx";

/** What the cells of a table do when chosen. */
interface Picking {
  pick(cell: [number, number]): void;
  isPicked(cell: [number, number]): boolean;
}

export function TileFace({ shades, label, detail }: Tile): JSX.Element {
  return (
    <>
      {shades && <Glyph shades={shades} />}
      <b>{label}</b>
      {detail && <small>{detail}</small>}
    </>
  );
}

function Tiles({ tiles, columns }: { tiles: Tile[]; columns?: number }): JSX.Element {
  return (
    <ul class={columns ? "tiles lattice" : "tiles"} style={{ "--columns": columns }}>
      {tiles.map((tile, index) => (
        <li
          key={index}
          class={tile.strong ? "strong" : ""}
          title={tile.label}
          style={{ "--tint": tile.class === undefined ? undefined : colourOf(tile.class, dark.value) }}
        >
          <TileFace {...tile} />
        </li>
      ))}
    </ul>
  );
}

export function Bars({ bars }: { bars: Bar[] }): JSX.Element {
  const low = Math.min(0, ...bars.map(({ value }) => value));
  const span = Math.max(0, ...bars.map(({ value }) => value)) - low || 1;
  const share = (length: number): string => `${(100 * length) / span}%`;
  return (
    <ul class="bars">
      {bars.map(({ label, value, text, strong }, index) => (
        <li key={index} class={strong ? "strong" : ""}>
          <span title={label}>{label}</span>
          <span class="track">
            <i style={{ marginLeft: share(Math.min(value, 0) - low), width: share(Math.abs(value)) }} />
          </span>
          <span>{text}</span>
        </li>
      ))}
    </ul>
  );
}

function Table({ title, rows, picking }: { title: string; rows: Cell[][]; picking?: Picking }): JSX.Element {
  useExportable({
    name: title.split(/[.:]\s/)[0] ?? title,
    rows: () => rows.map((cells) => cells.map(({ text }) => text)),
  });
  const content = ({ text, pick }: Cell): JSX.Element | string =>
    pick && picking && text ? (
      <button type="button" aria-pressed={picking.isPicked(pick)} onClick={() => picking.pick(pick)}>
        {text}
      </button>
    ) : (
      text
    );
  const cell = (value: Cell, row: number, column: number): JSX.Element =>
    (row && column) || !value.text ? (
      <td key={column} style={{ "--heat": value.heat }}>
        {content(value)}
      </td>
    ) : (
      <th key={column} scope={row ? "row" : "col"}>
        {content(value)}
      </th>
    );
  return (
    <section class="scroller" tabIndex={0} aria-label={title}>
      <table class="matrix">
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>{cells.map((value, column) => cell(value, row, column))}</tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function One({ exhibit, picking }: { exhibit: Exhibit; picking?: Picking }): JSX.Element {
  if (exhibit.kind === "text") return <p>{exhibit.text}</p>;
  if (exhibit.kind === "formula") return <p class="formula">{exhibit.text}</p>;
  if (exhibit.kind === "chart") return <Chart chart={exhibit} />;
  return (
    <figure>
      <figcaption>{exhibit.title}</figcaption>
      {exhibit.kind === "tiles" && <Tiles tiles={exhibit.tiles} columns={exhibit.columns} />}
      {exhibit.kind === "bars" && <Bars bars={exhibit.bars} />}
      {exhibit.kind === "layers" && <Layers {...exhibit} />}
      {exhibit.kind === "uncovering" && <Uncovering {...exhibit} />}
      {exhibit.kind === "table" && <Table title={exhibit.title} rows={exhibit.rows} picking={picking} />}
    </figure>
  );
}

export function Exhibits({ exhibits, picking }: { exhibits?: Exhibit[]; picking?: Picking }): JSX.Element {
  return (
    <>
      {exhibits?.map((exhibit, index) => (
        <One key={index} exhibit={exhibit} picking={picking} />
      ))}
    </>
  );
}
