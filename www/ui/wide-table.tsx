import type { ComponentChildren, JSX } from "preact";
import { useExportable } from "./exportables.ts";

/** A wide table, which scrolls sideways by itself on a narrow screen. */
export function WideTable({
  title,
  columns,
  rows,
  children,
}: {
  title: string;
  columns: string[];
  /** What Export saves of it, with a first row of headings; none while it has nothing to save. */
  rows?: () => string[][];
  children: ComponentChildren;
}): JSX.Element {
  useExportable({ name: title.split(/[.:]\s/)[0] ?? title, rows: rows ?? (() => []) }, rows !== undefined);
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <section class="sheet" tabIndex={0} aria-label={title}>
        <table>
          <thead>
            <tr>
              {columns.map((name, column) => (
                <th key={column} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      </section>
    </figure>
  );
}
