// What is on screen and can be saved.
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

export interface Figure {
  name: string;
  canvas: RefObject<HTMLCanvasElement | null>;
  svg?: () => string | undefined;
}

export const figures = new Set<Figure>();

export function useFigure(name: string, canvas: Figure["canvas"], svg?: Figure["svg"]): void {
  useEffect(() => {
    const figure = { name, canvas, svg };
    figures.add(figure);
    return () => void figures.delete(figure);
  });
}

function figuresIn(cell: Element): Record<string, number | null> | undefined {
  const json = cell.querySelector<HTMLElement>("[data-cells]")?.dataset.cells;
  return json && JSON.parse(json);
}

/** The tables on screen, by their titles. A column of results becomes one column for each of its figures. */
export function tablesOnScreen(): [name: string, rows: string[][]][] {
  return [...document.querySelectorAll<HTMLTableElement>("main section[aria-label] > table")].map((table) => {
    const lines = [...table.rows].map((row) =>
      [...row.cells].flatMap((cell) => Array<Element>(cell.colSpan).fill(cell)),
    );
    const partsOf = (column: number): string[] =>
      Object.keys(lines.map((cells) => cells[column] && figuresIn(cells[column])).find(Boolean) ?? {});
    const texts = (cell: Element, column: number, line: number): string[] => {
      const [parts, text] = [partsOf(column), cell.textContent?.trim() ?? ""];
      return parts.length
        ? parts.map((part) => (line ? String(figuresIn(cell)?.[part] ?? "") : `${text}, ${part}`))
        : [text];
    };
    const name = table.parentElement?.getAttribute("aria-label")?.split(/[.:]\s/)[0] ?? "Table";
    return [name, lines.map((cells, line) => cells.flatMap((cell, column) => texts(cell, column, line)))];
  });
}
