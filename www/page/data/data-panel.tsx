import type { JSX } from "preact";
import prepared from "../../../build/thumbnails.json";
import { colourOf } from "../../wasm.ts";
import { FileButton } from "../parts/fields.tsx";
import { Icon } from "../parts/icon.tsx";
import { Panel } from "../parts/panel.tsx";
import { catalogue } from "../services.ts";
import { Part } from "../share/parts.tsx";
import { chosen } from "../state.ts";
import { dark } from "../theme.ts";
import { openFile, openPicture, openSample } from "./open.ts";
import { review } from "./reviewed.ts";

const THUMBNAILS: Record<string, number[][]> = prepared;

function Thumbnail({ name }: { name: string }): JSX.Element {
  const dots = THUMBNAILS[name] ?? [];
  if (!dots.length) return <Icon name="brush" />;
  const paths = new Map<number, string>();
  for (const [x, y, label = 0] of dots) paths.set(label, `${paths.get(label) ?? ""}M${x} ${y}h0`);
  return (
    <svg viewBox="-8 -8 116 116" aria-hidden="true" stroke-linecap="round" stroke-width={dots.length < 30 ? 13 : 6}>
      {[...paths].map(([label, path]) => (
        <path key={label} d={path} stroke={colourOf(label, dark.value)} />
      ))}
    </svg>
  );
}

function Choices(): JSX.Element {
  const source = chosen("source");
  const current = catalogue.samples.find(({ name }) => source.kind === "sample" && name === source.name);
  return (
    <Panel title="Data" class="data">
      <div class="thumbnails">
        {catalogue.samples.map(({ name, label, hint }) => (
          <button
            key={name}
            type="button"
            title={hint}
            aria-pressed={name === current?.name}
            onClick={() => openSample(name)}
          >
            <Thumbnail name={name} />
            {label}
          </button>
        ))}
      </div>
      <p class="quiet">{current?.hint ?? `“${source.name}” stays in this tab; nothing is uploaded.`}</p>
      {source.kind === "table" && (
        <button type="button" onClick={() => review(source)}>
          Columns and format…
        </button>
      )}
      <div class="row fill">
        <FileButton label="Open a table" onFiles={([file]) => file && openFile(file)} />
        <FileButton label="Open a picture" accept="image/*" onFiles={([file]) => file && openPicture(file)} />
      </div>
      <small>Or drop a file here, or paste cells.</small>
    </Panel>
  );
}

export function DataPanel(): JSX.Element {
  return (
    <Part name="data">
      <Choices />
    </Part>
  );
}
