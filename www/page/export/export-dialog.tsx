import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Control } from "../../engine/jobs.ts";
import { csvOf, type Dialect, type Export } from "../../wasm.ts";
import { shown } from "../cluster/run.ts";
import { useInfo } from "../data/info.ts";
import { useAnswer } from "../parts/answer.ts";
import { Dialog } from "../parts/dialog.tsx";
import { DialogButton } from "../parts/dialog-button.tsx";
import { download } from "../parts/download.tsx";
import { ProgressBar } from "../parts/progress.tsx";
import { optionsKey } from "../read/choices.ts";
import { catalogue, engine } from "../services.ts";
import { chosen } from "../state.ts";
import { figures, tablesOnScreen } from "./figures.ts";

const TYPES = { csv: "text/csv", py: "text/x-python", png: "image/png", svg: "image/svg+xml" };

interface File {
  name: string;
  ending: keyof typeof TYPES;
  make: (control: Control) => BlobPart | null | undefined | Promise<BlobPart | null>;
}

/** Without a file to imitate, CSV is written as spreadsheets in the user's language expect it. */
function localDialect(): Dialect {
  const hasComma = (1.5).toLocaleString().includes(",");
  return {
    separator: hasComma ? "semicolon" : "comma",
    decimal: hasComma ? "comma" : "point",
    encoding: "UTF-8",
    marked: true,
    hinted: false,
  };
}

function results(dialect: Dialect, script?: BlobPart): [label: string, files: File[]][] {
  const [frame, reader] = [
    shown.value,
    catalogue.readers.find(({ about }) => about.name === chosen("read").open)?.about,
  ];
  if (chosen("view") === "read" && reader) {
    const make: File["make"] = (control) =>
      engine.ask("exportReadings", control, chosen("source"), JSON.parse(optionsKey(reader.name)), dialect);
    return [[`The rows, with the class that “${reader.label}” reads`, [{ name: "rows", ending: "csv", make }]]];
  }
  if (chosen("view") !== "cluster" || !frame) return [];
  const file = (what: Export): File => ({
    name: what === "script" ? "cluster" : what,
    ending: what === "script" ? "py" : "csv",
    make: (control) =>
      what === "script" ? script : engine.ask("export", control, frame.source, frame.request, what, dialect),
  });
  const { network, tree } = frame.report;
  const lines: [string, Export[], boolean][] = [
    ["The rows, with their clusters", ["rows"], true],
    ["The centres, in the data's units", ["centres"], !frame.info.distances],
    ["The network", ["nodes", "edges"], network],
    ["The tree's merges", ["merges"], tree],
    [
      "A scikit-learn script that gives these clusters, and the numbers that it reads",
      ["script", "features"],
      script !== undefined,
    ],
  ];
  return lines.filter(([, , applies]) => applies).map(([label, files]) => [label, files.map(file)]);
}

function onScreen(dialect: Dialect): [label: string, files: File[]][] {
  const nameOf = (label: string): string =>
    label
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()
      .split(" ")
      .slice(0, 3)
      .join("-");
  const pictures = [...figures].map(({ name, canvas, svg }): [string, File[]] => [
    name,
    [
      { name: nameOf(name), ending: "png", make: () => new Promise((made) => canvas.current?.toBlob(made)) },
      ...(svg ? [{ name: nameOf(name), ending: "svg", make: svg } as const] : []),
    ],
  ]);
  const tables = tablesOnScreen().map(([name, rows]): [string, File[]] => [
    name,
    [{ name: nameOf(name), ending: "csv", make: () => csvOf(rows, dialect) }],
  ]);
  return [...pictures, ...tables];
}

function Files({ onClose }: { onClose: () => void }): JSX.Element {
  const dialect = useInfo()?.dialect ?? localDialect();
  const [wanted, setWanted] = useState<File>();
  const save = async ({ name, ending, make }: File, control: Control): Promise<void> =>
    download(
      `${name}.${ending}`,
      (await make(control)) ?? "",
      TYPES[ending],
      ending === "csv" && name !== "features" ? dialect.encoding : undefined,
    );
  const { error, progress, cancel } = useAnswer((control) => wanted && save(wanted, control), [wanted]);
  const frame = chosen("view") === "cluster" ? shown.value : undefined;
  const report = frame?.report;
  // Making the script is what shows that it gives the page's clusters.
  const script = useAnswer(
    (control) =>
      frame && !report?.next
        ? engine.ask("export", control, frame.source, frame.request, "script", dialect)
        : undefined,
    [frame],
  );
  return (
    <Dialog title="Export" onClose={onClose}>
      {report && report.step < report.end && (
        <p>
          These are the results at step {report.step} of {report.end}. Skip to the end first for the final ones.
        </p>
      )}
      <ul class="files">
        {[...results(dialect, script.stale ? undefined : script.value), ...onScreen(dialect)].map(
          ([label, files], line) => (
            <li key={line}>
              <span>{label}</span>
              {files.map((file) => (
                <button
                  key={file.name + file.ending}
                  type="button"
                  class="small"
                  onClick={() => setWanted({ ...file })}
                >
                  {file.name}.{file.ending}
                </button>
              ))}
            </li>
          ),
        )}
      </ul>
      {script.stale && <p class="quiet">Checking whether scikit-learn can repeat this run…</p>}
      {script.error && !report?.network && <p class="quiet">There is no script for this run. {script.error.message}</p>}
      <p class="quiet">Charts and tables are listed while their panels are open.</p>
      {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      {error && <p role="alert">{error.message}</p>}
    </Dialog>
  );
}

export function ExportButton(): JSX.Element {
  return <DialogButton label="Export" opens={Files} />;
}
