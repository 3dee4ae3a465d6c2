// Each column with its histogram, its role and the reason for that. Roles are set for all that are ticked.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Tick } from "../../ui/fields.tsx";
import { type ColumnPreview, counted, type Histogram, type Role } from "../../wasm.ts";

const AT_ONCE = 40;
const ROLES: Record<Role, string> = {
  feature: "Feature",
  class: "Class",
  name: "Name",
  ignored: "Ignored",
  distance: "Distance",
};

function Counts({ histogram: { counts, caption } }: { histogram: Histogram }): JSX.Element {
  const most = Math.max(1, ...counts);
  const bar = (count: number, bin: number): string =>
    `M${bin + 0.08} 1h.84v${-Math.max(count && 0.05, count / most)}h-.84z`;
  return (
    <div class="histogram">
      <svg viewBox={`0 0 ${Math.max(4, counts.length)} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={counts.map(bar).join("")} />
      </svg>
      <small>{caption}</small>
    </div>
  );
}

interface Props {
  columns: ColumnPreview[];
  /** Those that can be chosen. */
  roles: Role[];
  onRole: (indices: number[], role: Role) => void;
  /** More controls for a column. */
  controls?: (column: ColumnPreview) => ComponentChildren;
  /** More buttons for the ticked columns. */
  actions?: (ticked: ColumnPreview[]) => ComponentChildren;
}

export function ColumnList({ columns, roles, onRole, controls, actions }: Props): JSX.Element {
  const [[count, setCount], [chosen, setChosen]] = [useState(AT_ONCE), useState<number[]>([])];
  const ticked = chosen.filter((index) => index < columns.length);
  // There is one class and one name.
  const takers = (role: Role): number[] =>
    role === "feature"
      ? ticked.filter((index) => columns[index]?.mayBeFeature)
      : role === "ignored" || ticked.length === 1
        ? ticked
        : [];
  const give = (role: Role): void => {
    onRole(takers(role), role);
    setChosen([]);
  };
  return (
    <div class="column-list">
      <div class="row">
        <Tick
          label="All"
          about="columns"
          checked={ticked.length === columns.length}
          onChange={(on) => setChosen(on ? [...columns.keys()] : [])}
        />
        <span class="quiet">
          {ticked.length ? `Make ${counted(ticked.length, "column")}:` : "Tick columns to make them:"}
        </span>
        {roles.map((role) => (
          <button key={role} type="button" class="small" disabled={!takers(role).length} onClick={() => give(role)}>
            {ROLES[role]}
          </button>
        ))}
        {actions?.(ticked.flatMap((index) => columns[index] ?? []))}
      </div>
      <ul>
        {columns.slice(0, count).map((column, index) => (
          <li key={index} class={column.role}>
            <div>
              <Tick
                label={column.name}
                checked={ticked.includes(index)}
                onChange={(on) => setChosen(on ? [...ticked, index] : ticked.filter((own) => own !== index))}
              />
              {column.holds !== column.reason && <small>{column.holds}</small>}
            </div>
            <Counts histogram={column.histogram} />
            <div>
              <output aria-label={`Role of ${column.name}`} aria-live="off">
                {ROLES[column.role]}
              </output>
              <small>{column.reason}</small>
            </div>
            <div class="row">{controls?.(column)}</div>
          </li>
        ))}
      </ul>
      {columns.length > count && (
        <button type="button" onClick={() => setCount(4 * count)}>
          Show more of the {columns.length} columns
        </button>
      )}
    </div>
  );
}

export function RolesHelp(): JSX.Element {
  return (
    <p class="quiet">
      Rows are compared by their features. A text feature becomes one column of 0 and 1 for each category, and together
      they weigh as one. Clustering never sees the class.
    </p>
  );
}
