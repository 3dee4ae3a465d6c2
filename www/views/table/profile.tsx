// Clusters by columns.
import type { JSX } from "preact";
import { Swatch } from "../../ui/glyph.tsx";
import { colourOf, counted, type Profile, type ProfileCell } from "../../wasm.ts";

/** A box plot, or a bar for a share. */
function Spread({ spread }: Pick<ProfileCell, "spread">): JSX.Element {
  const [least = 0, lower = 0, median, upper = 0, greatest = 0] = spread.map((share) => Math.round(100 * share));
  return (
    <svg viewBox="-2 0 104 8" preserveAspectRatio="none" aria-hidden="true">
      {median === undefined ? (
        <path class="box" d={`M0 2h${least}v4H0z`} />
      ) : (
        <>
          <path class="box" d={`M${lower} 1H${upper}v6H${lower}zM${least} 3.5H${greatest}v1H${least}z`} />
          <path d={`M${median - 1} 0h2v8h-2z`} />
        </>
      )}
    </svg>
  );
}

export function profileRows({ clusters, lines }: Profile): string[][] {
  return [
    ["Column", "Category", ...clusters.map(([, name]) => name), "All rows"],
    ...lines.map(({ column, category = "", cells }) => [
      column,
      category,
      ...cells.map(({ value }) => String(value ?? "")),
    ]),
  ];
}

/** On paper, the colours are those of the light theme. */
export function ProfileTable({
  profile: { clusters, lines },
  onPaper,
}: {
  profile: Profile;
  onPaper?: boolean;
}): JSX.Element {
  const firstUnused = lines.findIndex(({ isUsed }) => !isUsed);
  return (
    <section class="sheet profile" tabIndex={0} aria-label="Clusters by columns">
      <table>
        <thead>
          <tr>
            <th scope="col">Column</th>
            {clusters.map(([label, name, size]) => (
              <th key={label} scope="col">
                <Swatch label={label} colour={onPaper ? colourOf(label, false) : undefined} /> {name}{" "}
                <small>{counted(size, "row")}</small>
              </th>
            ))}
            <th scope="col">All rows</th>
          </tr>
        </thead>
        <tbody>
          {lines.flatMap(({ column, category, cells }, line) => [
            line === firstUnused && (
              <tr key="unused">
                <th colSpan={clusters.length + 2} class="quiet">
                  Not clustered on
                </th>
              </tr>
            ),
            <tr key={line}>
              <th scope="row">
                {category === undefined ? (
                  column
                ) : (
                  <>
                    <span class="quiet">{column}:</span> {category}
                  </>
                )}
              </th>
              {cells.map(({ text, heat, spread }, cluster) => (
                <td key={cluster} class={heat < 0 ? "below" : ""} style={{ "--heat": Math.abs(heat).toFixed(2) }}>
                  {text}
                  <Spread spread={spread} />
                </td>
              ))}
            </tr>,
          ])}
        </tbody>
      </table>
    </section>
  );
}
