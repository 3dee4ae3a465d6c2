import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reread, revised } from "../../store/actions/table.ts";
import type { TableSource } from "../../store/document.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { NumberField, Select, Tick } from "../../ui/fields.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import type { Missing, Overrides, Preview, Role } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";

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
  const { opening } = useWorkspace();
  const [count, setCount] = useState(COLUMNS_AT_ONCE);
  const [roles, shown] = [columns.map(({ role }, column) => source.roles?.[column] ?? role), columns.slice(0, count)];
  const isMatrix = roles.includes("distance");
  const setRole = (column: number, role: Role): void =>
    opening.review(revised(source, { kind: "roles", roles: [[column, role]] }));
  return (
    <>
      <section class="sheet preview" tabIndex={0} aria-label="The first rows, as they were understood">
        <table>
          <thead>
            <tr>
              {shown.map(({ name, holds, reason, mayBeFeature }, column) => (
                <th key={column} scope="col">
                  {!isMatrix && (
                    <Select
                      hideLabel
                      label={`Role of ${name}`}
                      value={roles[column] ?? "ignored"}
                      choices={ROLES.slice(mayBeFeature ? 0 : 1)}
                      onChange={(role) => setRole(column, role)}
                    />
                  )}
                  {name}
                  <small class="help quiet-weight">{holds}</small>
                  {!isMatrix && reason !== "numbers" && <small class="help quiet-weight">Why: {reason}</small>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown[0]?.cells.map((_, row) => (
              <tr key={row}>
                {shown.map(({ cells }, column) => (
                  <td key={column} class={roles[column]}>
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

function MissingCodes({
  codes = [],
  onChange,
}: {
  codes?: string[];
  onChange: (codes: string[]) => void;
}): JSX.Element {
  const change = (text: string): void =>
    onChange(
      text
        .split(/;|,\s|,(?=\D)/)
        .map((code) => code.trim())
        .filter(Boolean),
    );
  return (
    <label class="field">
      Also missing
      <input
        key={codes.join()}
        type="text"
        size={12}
        placeholder="-999; n.s."
        defaultValue={codes.join("; ")}
        onChange={(event) => change(event.currentTarget.value)}
      />
    </label>
  );
}

function Review({ source }: { source: TableSource }): JSX.Element {
  const { opening } = useWorkspace();
  const { reading = {} } = source;
  const { value, error, progress, stale, cancel } = useAnswer(source, { kind: "preview" });
  const set = (change: Overrides): void => opening.review(reread(source, change));
  const choice = (key: "separator" | "decimal" | "encoding", label: string, choices: Choices): JSX.Element => (
    <Select
      label={label}
      value={reading[key]?.toLowerCase() ?? ""}
      choices={[["", "Automatic"], ...choices]}
      onChange={(chosen) => set({ [key]: chosen || undefined })}
    />
  );
  const use = (): void => {
    void opening.revise(source);
    opening.review();
  };
  return (
    <Dialog wide title={source.name} onClose={() => opening.review()}>
      {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      <p role={error ? "alert" : "status"}>{error?.message ?? value?.description}</p>
      <div class="row reading-choices">
        {value?.sheet !== undefined && (
          <Select
            label={value.reading.encoding ? "File" : "Sheet"}
            value={value.sheet}
            choices={value.sheets.map((name) => [name, name])}
            onChange={(sheet) => set({ sheet })}
          />
        )}
        {value?.isText !== false && choice("separator", "Separator", SEPARATORS)}
        {choice("decimal", "Decimal mark", DECIMALS)}
        {(!value || value.reading.encoding) && choice("encoding", "Encoding", ENCODINGS)}
        <NumberField
          label="Header on line (0 for none)"
          whole
          min={0}
          value={reading.header}
          onChange={(header) => set({ header })}
        />
        <MissingCodes codes={reading.missing} onChange={(missing) => set({ missing })} />
        <Tick
          label="Swap rows and columns"
          checked={reading.transpose ?? false}
          onChange={(transpose) => set({ transpose })}
        />
        {(value?.reading.distances || reading.distances !== undefined) && (
          <Tick
            label="Distance matrix"
            checked={value?.reading.distances ?? false}
            onChange={(distances) => set({ distances })}
          />
        )}
        {reading.keepLines && (
          <Tick label="Keep totals and notes as rows" checked onChange={() => set({ keepLines: false })} />
        )}
        {(error || source.reading || source.roles) && (
          <button type="button" onClick={() => opening.review({ ...source, roles: undefined, reading: undefined })}>
            All automatic
          </button>
        )}
      </div>
      {value && <Columns preview={value} source={source} />}
      <p class="quiet">
        Rows are compared by their features. A text feature becomes one column of 0 and 1 for each category, and
        together they weigh as one. Clustering never sees the class.
      </p>
      <div class="row spread reading-choices">
        <Select
          label="Missing values"
          value={source.missing ?? "mean"}
          choices={MISSING}
          onChange={(missing) => opening.review({ ...source, missing })}
        />
        <button type="button" class="primary" disabled={error !== undefined && !stale} onClick={use}>
          Use this table
        </button>
      </div>
    </Dialog>
  );
}

export function TableDialog(): JSX.Element | null {
  const source = useWorkspace().opening.reviewed.value;
  return source ? <Review source={source} /> : null;
}
