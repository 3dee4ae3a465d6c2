import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Source } from "../../engine/source.ts";

import { Select, Tick } from "../parts/fields.tsx";
import { Folder, Panel } from "../parts/panel.tsx";
import { Settings } from "../parts/settings.tsx";
import { catalogue } from "../services.ts";
import { chosen, type Options } from "../state.ts";
import { Bounds } from "./bounds.tsx";
import { rerun } from "./changes.ts";
import { entryOf, optionsFor, settingsOf } from "./options.ts";
import { shown } from "./run.ts";

interface Props {
  options: Options;
  source: Source;
  onChange: (options: Options) => void;
}

export function MethodSelect({ options, source, onChange }: Props): JSX.Element {
  const choices = catalogue.methods.map(({ about }): [string, string] => [about.name, about.label]);
  return (
    <Select
      label="Method"
      hideLabel
      value={options.method}
      choices={choices}
      onChange={(method) => onChange(optionsFor(method, options, source))}
    />
  );
}

export function MethodSettings({ options, onChange }: Omit<Props, "source">): JSX.Element {
  const set = (changed: Options): void =>
    onChange(
      changed.scale === options.scale && changed.space === options.space ? changed : { ...changed, bounds: undefined },
    );
  return <Settings settings={settingsOf(options.method)} options={options} onChange={set} />;
}

function Features({ options }: { options: Options }): JSX.Element {
  const features = useComputed(() => shown.value?.info.features).value ?? [];
  const without = (options.without ?? []) as number[];
  const toggle = (column: number, on: boolean): void =>
    rerun({ ...options, without: on ? without.filter((other) => other !== column) : [...without, column] });
  return (
    <Folder title="Features" aside={`${features.length - without.length} of ${features.length}`}>
      <div class="ticks">
        {features.map((name, column) => (
          <Tick key={column} label={name} checked={!without.includes(column)} onChange={(on) => toggle(column, on)} />
        ))}
      </div>
    </Folder>
  );
}

export function MethodPanel(): JSX.Element {
  const options = chosen("options");
  return (
    <Panel title="Method" class="method">
      <MethodSelect options={options} source={chosen("source")} onChange={rerun} />
      <p class="quiet">{entryOf(options.method)?.about.summary}</p>
      <Folder title="Settings">
        <MethodSettings options={options} onChange={rerun} />
      </Folder>
      <Features options={options} />
      <Bounds options={options} />
    </Panel>
  );
}
