import type { JSX } from "preact";
import { reread, withRole } from "../../store/actions/table.ts";
import { fileOf, type TableSource } from "../../store/document.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { NumberField, Select, Tick } from "../../ui/fields.tsx";
import { Folder } from "../../ui/panel.tsx";
import { ProgressBar } from "../../ui/progress.tsx";
import type { Missing, Overrides, Preview } from "../../wasm.ts";
import { useAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { ColumnList, RolesHelp } from "./column-list.tsx";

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
const MOST_SHOWN = 40;

function FirstRows({ preview: { columns } }: { preview: Preview }): JSX.Element {
  const shown = columns.slice(0, MOST_SHOWN);
  return (
    <section class="sheet preview" tabIndex={0} aria-label="The first rows, as they were understood">
      <table>
        <thead>
          <tr>
            {shown.map(({ name, role }, column) => (
              <th key={column} scope="col" class={role}>
                {name}
              </th>
            ))}
            {columns.length > shown.length && <th scope="col">and {columns.length - shown.length} more</th>}
          </tr>
        </thead>
        <tbody>
          {shown[0]?.cells.map((_, row) => (
            <tr key={row}>
              {shown.map(({ cells, role }, column) => (
                <td key={column} class={role}>
                  {cells[row] || "–"}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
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
  const { opening, run, tabs } = useWorkspace();
  // The roles of a table that is open are in its Columns tab.
  const isOpen = fileOf(run.source.value) === source.file && tabs.offered.value.includes("columns");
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
      {value && <FirstRows preview={value} />}
      {value && !value.columns.some(({ role }) => role === "distance") && (
        <Folder title="Roles" startOpen={!isOpen}>
          <ColumnList
            columns={value.columns}
            roles={["feature", "class", "name", "ignored"]}
            onRole={(indices, role) => opening.review(withRole(source, indices, role))}
          />
          <RolesHelp />
        </Folder>
      )}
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
