import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalogue } from "../../catalogue.ts";
import type { Control } from "../../engine/jobs.ts";
import { useAsync } from "../../ui/async.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download, localDialect } from "../../ui/download.tsx";
import { fileName } from "../../ui/format.ts";
import { ProgressBar } from "../../ui/progress.tsx";
import { pngOf } from "../../ui/svg.tsx";
import { csvOf, type Dialect, type Ending, type Export } from "../../wasm.ts";
import { useAnswer, useInfo } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import type { Shown } from "../../workspace/run.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { DialogButton } from "../common/dialog-button.tsx";
import { readerOptions } from "../read/trained.ts";
import { profileRows } from "../table/profile.tsx";
import { type Figure, figuresOf } from "./figures.ts";

const TYPES = { csv: "text/csv", py: "text/x-python", png: "image/png", svg: "image/svg+xml" };

const SUBSETS: Ending[] = ["randomSample", "someClasses", "leftOut"];

interface File {
  name: string;
  ending: keyof typeof TYPES;
  make: (control: Control) => BlobPart | null | undefined | Promise<BlobPart | null>;
}

type Line = [label: string, files: File[]];

function readings(workspace: Workspace, dialect: Dialect): Line[] {
  const { chosen, engine } = workspace;
  const reader = catalogue.readers.find(({ about }) => about.name === chosen("read").open)?.about;
  if (!reader) return [];
  const request = { kind: "exportReadings", options: readerOptions(workspace, reader.name), dialect } as const;
  const make: File["make"] = (control) => engine.ask(chosen("source"), request, control);
  return [[`The rows, with the class that “${reader.label}” reads`, [{ name: "rows", ending: "csv", make }]]];
}

function clusters({ engine, tabs }: Workspace, frame: Shown, dialect: Dialect, script?: BlobPart): Line[] {
  const file = (what: Export): File => ({
    name: what === "script" ? "cluster" : what,
    ending: what === "script" ? "py" : "csv",
    make: (control) =>
      what === "script" ? script : engine.ask(frame.source, { kind: "export", run: frame.run, what, dialect }, control),
  });
  const { network, tree, inForce } = frame.report;
  const isPart = frame.source.kind === "table" && inForce.some(({ ending }) => SUBSETS.includes(ending));
  const lines: [string, Export[], boolean][] = [
    [`The rows, with their clusters${isPart ? "; those left out have none" : ""}`, ["rows"], true],
    ["The centres, in the data's units", ["centres"], !frame.info.distances],
    ["The network", ["nodes", "edges"], network],
    ["The tree's merges", ["merges"], tree],
    [
      "A scikit-learn script that gives these clusters, and the numbers that it reads",
      ["script", "features"],
      script !== undefined,
    ],
  ];
  const profile = async (control: Control): Promise<BlobPart> =>
    csvOf(profileRows(await engine.ask(frame.source, { kind: "profile", run: frame.run }, control)), dialect);
  const described: Line = [
    "The clusters' means and shares in each column",
    [{ name: "profile", ending: "csv", make: profile }],
  ];
  const own = lines.filter(([, , applies]) => applies).map(([label, files]): Line => [label, files.map(file)]);
  return tabs.offered.value.includes("columns") ? [...own, described] : own;
}

function figureLine({ name: label, svg }: Figure): Line {
  const name = fileName(label);
  return [
    label,
    [
      { name, ending: "png", make: async (control) => pngOf(await svg(control)) },
      { name, ending: "svg", make: svg },
    ],
  ];
}

/** A figure that is on screen is saved as it is seen there. */
function figures({ ui }: Workspace, ofRun: Figure[], dialect: Dialect): Line[] {
  const onScreen = ui.exportables.value.map(({ current: item }): Line => {
    const name = fileName(item.name);
    if ("rows" in item) return [item.name, [{ name, ending: "csv", make: () => csvOf(item.rows(), dialect) }]];
    if ("svg" in item) return figureLine(item);
    return [item.name, [{ name, ending: "png", make: () => new Promise((made) => item.canvas.current?.toBlob(made)) }]];
  });
  const byLabel = new Map([...ofRun.map(figureLine), ...onScreen].map((line) => [line[0], line]));
  const counts = new Map<string, number>();
  const apart = (file: File): File => {
    const count = counts
      .set(file.name + file.ending, (counts.get(file.name + file.ending) ?? 0) + 1)
      .get(file.name + file.ending);
    return count === 1 ? file : { ...file, name: `${file.name}-${count}` };
  };
  return [...byLabel.values()].map(([label, files]) => [label, files.map(apart)]);
}

function Files({ onClose }: { onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const { chosen, run, opening, tabs, ui } = workspace;
  const [view, info] = [chosen("view"), useInfo()];
  const dialect = info.value?.dialect ?? localDialect();
  const isWaiting = info.stale || opening.progress.value !== undefined || (view === "cluster" && !run.isCurrent.value);
  const [wanted, setWanted] = useState<File>();
  const save = async ({ name, ending, make }: File, control: Control): Promise<void> =>
    download(
      ui,
      `${name}.${ending}`,
      (await make(control)) ?? "",
      TYPES[ending],
      ending === "csv" && name !== "features" ? dialect.encoding : undefined,
    );
  const { error, progress, cancel } = useAsync((control) => wanted && save(wanted, control), [wanted]);
  const frame = view === "cluster" && !isWaiting && !run.failure.value ? run.shown.value : undefined;
  const report = frame?.report;
  // Making the script is what shows that it gives the page's clusters.
  const script = useAnswer(
    frame?.source,
    frame && !report?.ways.forward ? { kind: "export", run: frame.run, what: "script", dialect } : undefined,
  );
  const lines = isWaiting
    ? []
    : [
        ...(frame ? clusters(workspace, frame, dialect, script.stale ? undefined : script.value) : []),
        ...(view === "read" && !info.error ? readings(workspace, dialect) : []),
        ...figures(workspace, frame ? figuresOf(workspace, frame) : [], dialect),
      ];
  return (
    <Dialog title="Export" onClose={onClose}>
      {report?.ways.forward && (
        <p>
          These are the results at step {report.step} of {report.end}. Skip to the end first for the final ones.
        </p>
      )}
      {isWaiting && <p role="status">Waiting for the result…</p>}
      {view === "cluster" && run.failure.value && <p>There are no clusters to export. {run.failure.value.message}</p>}
      <ul class="files">
        {frame && tabs.offered.value.includes("report") && tabs.current.value !== "report" && (
          <li>
            <span>A report to hand in</span>
            <button type="button" class="small" onClick={() => [tabs.show("report"), onClose()]}>
              Go to it
            </button>
          </li>
        )}
        {lines.map(([label, files], line) => (
          <li key={line}>
            <span>{label}</span>
            {files.map((file) => (
              <button
                key={file.name + file.ending}
                type="button"
                class="small"
                aria-label={`${file.name}.${file.ending}`}
                onClick={() => setWanted({ ...file })}
              >
                {TYPES[file.ending].startsWith("image") ? "" : file.name}.{file.ending}
              </button>
            ))}
          </li>
        ))}
      </ul>
      {frame && script.stale && <p class="quiet">Checking whether scikit-learn can repeat this run…</p>}
      {script.error && !script.stale && !report?.network && (
        <p class="quiet">There is no script for this run. {script.error.message}</p>
      )}
      {view !== "cluster" && <p class="quiet">Charts and tables are listed while they are on screen.</p>}
      {progress && <ProgressBar progress={progress} onCancel={cancel} />}
      {error && <p role="alert">{error.message}</p>}
    </Dialog>
  );
}

export function ExportButton(): JSX.Element {
  return <DialogButton label="Export" opens={Files} />;
}
