import type { ComponentChildren, JSX } from "preact";

/** A wide table, which scrolls sideways by itself on a narrow screen. */
export function Sheet({
  title,
  columns,
  children,
}: {
  title: string;
  columns: string[];
  children: ComponentChildren;
}): JSX.Element {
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
