// The Rows tab. Only the lines in view exist, and they stand still while an empty box scrolls past.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Asking } from "../../ui/asking.tsx";
import { Tick } from "../../ui/fields.tsx";
import { grouped } from "../../ui/format.ts";
import { Swatch } from "../../ui/glyph.tsx";
import { useLook } from "../../ui/look.ts";
import { counted, type RowPage, type RowQuery, type Selection } from "../../wasm.ts";
import { useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { LeaveOut } from "./leave-out.tsx";

/** In pixels, as in the style sheet. */
const LINE = 28;
/** Firefox lays out nothing taller than about twice this. */
const TALLEST = 8_000_000;
/** Lines are fetched in whole blocks, with one to spare on each side. */
const BLOCK = 60;

type Line = RowPage["lines"][number];
type Sort = RowQuery["sort"];

function selector(selection?: Selection): (line: Line) => boolean {
  if (selection?.kind === "cluster")
    return ([, label, known]) => label === selection.label && (selection.classes?.includes(known) ?? true);
  const rows = new Set(selection?.rows);
  return ([row]) => rows.has(row);
}

/** Each column's longest cell so far. It never shrinks, so that scrolling does not shake the table. */
function useLongest(page: RowPage | undefined): number[] {
  const longest = useMemo((): number[] => [], [page?.headings.join()]);
  useMemo(() => {
    for (const [, , , cells] of page?.lines ?? [])
      for (const [column, text] of cells.entries()) longest[column] = Math.max(longest[column] ?? 0, text.length);
  }, [page]);
  return longest;
}

function Heading({
  name,
  isNumber,
  longest,
  column,
  sort,
  onSort,
}: {
  name: string;
  isNumber: boolean;
  longest: number;
  column: number;
  sort: Sort;
  onSort: (sort: Sort) => void;
}): JSX.Element {
  const isFalling = sort?.[0] === column ? sort[1] : undefined;
  const order = isFalling === undefined ? undefined : isFalling ? "descending" : "ascending";
  // A number is never cut short. A cluster has its symbol too.
  const cells = isNumber ? longest + 2 : Math.min(24, longest + (column === 1 ? 4 : 2));
  const letters = Math.max(cells, Math.min(24, name.length + 2));
  return (
    <th scope="col" class={isNumber ? "number" : ""} aria-sort={order} style={{ "--letters": letters }}>
      <button
        type="button"
        title={`Sort by ${name}`}
        onClick={() => onSort(isFalling ? undefined : [column, isFalling === false])}
      >
        {name}
      </button>
    </th>
  );
}

export function Rows(): JSX.Element {
  const { engine, run, selecting } = useWorkspace();
  const scroller = useRef<HTMLElement>(null);
  const [[sort, setSort], [search, setSearch], [scrolled, setScrolled]] = [useState<Sort>(), useState(""), useState(0)];
  const [[among, setAmong], [total, setTotal]] = [useState<Selection>(), useState(0)];
  const [frame, selection] = [run.shown.value, selecting.selection.value];
  useEffect(() => setAmong(undefined), [frame?.source, frame?.wanted.options]);
  const query: RowQuery = { sort, search, among };

  const room = useLook(scroller)?.height ?? 0;
  const inView = Math.max(1, Math.floor(room / LINE) - 1);
  const travel = Math.min(TALLEST, LINE * Math.max(0, total - inView));
  const first = travel && Math.round(Math.min(1, scrolled / travel) * (total - inView));
  const from = Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK;
  const asked = useFrameAnswer({ kind: "rowPage", query, places: [from, from + 3 * BLOCK + inView] });
  const page = asked.value;
  useEffect(() => setTotal(page?.total ?? 0), [page?.total]);
  useEffect(() => scroller.current?.scrollTo({ top: 0 }), [sort, search, among]);
  // Until the next lines arrive, the nearest ones stay.
  const offset = page ? Math.max(0, Math.min(first - page.first, page.lines.length - inView)) : 0;

  const longest = useLongest(page);
  const isSelected = useMemo(() => selector(selection), [selection]);
  const anchor = useRef(0);
  const rowsAt = async (listed: RowQuery, places: [number, number]): Promise<number[]> =>
    frame ? engine.ask(frame.source, { kind: "rowsAt", run: frame.run, query: listed, places }) : [];
  /** Adds the rows at some places to the selection, or takes them out of it. */
  const mark = async (places: [number, number], isOn: boolean): Promise<void> => {
    const marked = await rowsAt(query, places);
    const now = selecting.selection.peek();
    const rows = new Set(now?.kind === "cluster" ? await rowsAt({ among: now }, [0, 2 ** 31]) : now?.rows);
    for (const row of marked) rows[isOn ? "add" : "delete"](row);
    selecting.selectRows([...rows]);
  };
  const toggle = (place: number, line: Line, { shiftKey }: MouseEvent): void => {
    const other = shiftKey ? anchor.current : place;
    anchor.current = place;
    mark([Math.min(place, other), Math.max(place, other) + 1], !isSelected(line)).catch(() => {});
  };
  return (
    <>
      <div class="row">
        <input
          type="search"
          aria-label="Search the rows"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <output class="quiet">{page && counted(page.total, "row")}</output>
        {search && !!total && (
          <button type="button" class="small" onClick={() => mark([0, total], true).catch(() => {})}>
            Select them
          </button>
        )}
        {(selection || among) && (
          <Tick label="Only the selected" checked={!!among} onChange={(on) => setAmong(on ? selection : undefined)} />
        )}
        {selection && <LeaveOut />}
      </div>
      <div class={asked.stale ? "stage stale" : "stage"}>
        <section
          ref={scroller}
          class="scrolled rows fading"
          tabIndex={0}
          aria-label="The rows"
          aria-busy={asked.stale}
          onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
        >
          <div style={{ height: `${room + travel}px` }}>
            <table aria-rowcount={total + 1}>
              <thead>
                <tr aria-rowindex={1}>
                  <th scope="col">
                    <span class="unseen">Selected</span>
                  </th>
                  {page?.headings.map(([name, isNumber], column) => (
                    <Heading
                      key={column}
                      name={name}
                      isNumber={isNumber}
                      longest={longest[column] ?? 0}
                      column={column}
                      sort={sort}
                      onSort={setSort}
                    />
                  ))}
                </tr>
              </thead>
              <tbody>
                {page?.lines.slice(offset, offset + inView).map((line, slot) => {
                  const [place, [, label, , [name, ...cells]]] = [page.first + offset + slot, line];
                  return (
                    <tr
                      key={slot}
                      aria-rowindex={place + 2}
                      class={isSelected(line) ? "selected" : ""}
                      onClick={(event) => toggle(place, line, event)}
                    >
                      <td>
                        <input
                          type="checkbox"
                          aria-label={`Select ${name ?? grouped(place + 1)}`}
                          checked={isSelected(line)}
                        />
                      </td>
                      <th scope="row" title={name}>
                        {name}
                      </th>
                      {cells.map((text, column) => (
                        <td key={column} class={page.headings[column + 1]?.[1] ? "number" : ""} title={text}>
                          {column === 0 && <Swatch label={label} />}
                          {text}
                        </td>
                      ))}
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </div>
        </section>
      </div>
      <Asking asked={asked} />
      <p class="quiet">{page?.caption}</p>
    </>
  );
}
