import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Reading } from "../../engine/source.ts";
import type { Missing, Preview, Role } from "../../wasm.ts";
import { useAnswer } from "../parts/answer.ts";
import { Dialog } from "../parts/dialog.tsx";
import { NumberField, Select } from "../parts/fields.tsx";
import { ProgressBar } from "../parts/progress.tsx";
import { engine } from "../services.ts";
import { show } from "./open.ts";
import { review, reviewed, type TableSource } from "./reviewed.ts";

type Choices = [string, string][];

const SEPARATORS: Choices = [
  ["comma", "Comma"],
  ["semicolon", "Semicolon"],
  ["tab", "Tab"],
  ["bar", "Bar"],
  ["spaces", "Spaces"],
  ["gaps", "Two or more spaces"],
  ["none", "None"],
];
const DECIMALS: Choices = [
  ["point", "Point: 1,234.5"],
  ["comma", "Comma: 1.234,5"],
];
const ENCODINGS: Choices = [
  ["utf-8", "UTF-8"],
  ["utf-16le", "UTF-16"],
  ["windows-1252", "Western"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1257", "Baltic"],
  ["windows-1258", "Vietnamese"],
  ["windows-874", "Thai"],
  ["gbk", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["macintosh", "Old Mac"],
];
const MISSING: [Missing, string][] = [
  ["mean", "Fill with the mean"],
  ["median", "Fill with the median"],
  ["dropRows", "Leave out their rows"],
  ["dropColumns", "Leave out their columns"],
];
const ROLES: [Role, string][] = [
  ["feature", "Feature"],
  ["class", "Class"],
  ["name", "Name"],
  ["ignored", "Ignored"],
];
const COLUMNS_AT_ONCE = 100;

function Columns({ preview: { columns }, source }: { preview: Preview; source: TableSource }): JSX.Element {
  const [count, setCount] = useState(COLUMNS_AT_ONCE);
  const [roles, shown] = [source.roles ?? columns.map(({ role }) => role), columns.slice(0, count)];
  // There is one class and one name, so choosing another frees the first.
  const setRole = (place: number, role: Role): void =>
    review({
      ...source,
      roles: roles.map((old, other) => (other === place ? role : old === role && role !== "feature" ? "ignored" : old)),
    });
  return (
    <>
      <section class="sheet preview" tabIndex={0} aria-label="The first rows, as they were understood">
        <table>
          <thead>
            <tr>
              {shown.map(({ name, holds, mayBeFeature }, place) => (
                <th key={place} scope="col">
                  <Select
                    hideLabel
                    label={`Role of ${name}`}
                    value={roles[place] ?? "ignored"}
                    choices={ROLES.slice(mayBeFeature ? 0 : 1)}
                    onChange={(role) => setRole(place, role)}
                  />
                  {name}
                  <small class="help quiet-weight">{holds}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown[0]?.cells.map((_, row) => (
              <tr key={row}>
                {shown.map(({ cells }, place) => (
                  <td key={place} class={roles[place]}>
                    {cells[row] || "–"}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {columns.length > count && (
        <button type="button" onClick={() => setCount(2 * count)}>
          Show more of the {columns.length} columns
        </button>
      )}
    </>
  );
}

function Review({ source }: { source: TableSource }): JSX.Element {
  const { reading = {} } = source;
  const { value, error, progress, stale, cancel } = useAnswer(
    (control) => engine.ask("preview", control, source),
    [source.reading],
  );
  const set = (change: Reading): void => review({ ...source, roles: undefined, reading: { ...reading, ...change } });
  const choice = (key: keyof Reading, label: string, choices: Choices): JSX.Element => (
    <Select
      label={label}
      value={String(reading[key] ?? "")}
      choices={[["", "Automatic"], ...choices]}
      onChange={(chosen) => set({ [key]: chosen || undefined })}
    />
  );
  const use = (): void => {
    show({ ...source, classes: undefined, trainingEach: undefined });
    review();
  };
  return (
    <Dialog wide title={source.name} onClose={() => review()}>
      {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      <p role={error ? "alert" : "status"}>{error?.message ?? value?.description}</p>
      <div class="row">
        {value?.sheet !== undefined && (
          <Select
            label="Sheet"
            value={value.sheet}
            choices={value.sheets.map((name) => [name, name])}
            onChange={(sheet) => set({ sheet })}
          />
        )}
        {value?.isText !== false && [
          choice("separator", "Separator", SEPARATORS),
          choice("decimal", "Decimal mark", DECIMALS),
        ]}
        {value?.sheet === undefined && choice("encoding", "Encoding", ENCODINGS)}
        <NumberField
          label="Header on line (0 for none)"
          whole
          min={0}
          value={reading.header}
          onChange={(header) => set({ header })}
        />
        {error && (
          <button type="button" onClick={() => review({ ...source, roles: undefined, reading: {} })}>
            All automatic
          </button>
        )}
      </div>
      {value && <Columns preview={value} source={source} />}
      <p class="quiet">
        Rows are compared by their features. A text feature becomes one column of 0 and 1 for each category. Clustering
        never sees the class.
      </p>
      <div class="row spread">
        <Select
          label="Missing values"
          value={source.missing ?? "mean"}
          choices={MISSING}
          onChange={(missing) => review({ ...source, missing })}
        />
        <button type="button" class="primary" disabled={stale || !value} onClick={use}>
          Use this table
        </button>
      </div>
    </Dialog>
  );
}

export function TableDialog(): JSX.Element | null {
  return reviewed.value ? <Review source={reviewed.value} /> : null;
}
