import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Source } from "../../engine/engine.ts";
import type { Entry, Setting } from "../../wasm.ts";
import { Select, Tick } from "../parts/fields.tsx";
import { Folder, Panel } from "../parts/panel.tsx";
import { Settings, switched } from "../parts/settings.tsx";
import { catalogue } from "../services.ts";
import { chosen, type Options, state } from "../state.ts";
import { playFrom } from "./player.ts";
import { shown } from "./run.ts";

export function entryOf(method: string): Entry | undefined {
  return catalogue.methods.find(({ about }) => about.name === method);
}

export function settingsOf(method: string): Setting[] {
  return [...(entryOf(method)?.about.settings ?? []), ...catalogue.sharedSettings];
}

/** Options for `method`, with the number of clusters that suits `source` unless one is chosen already. */
export function optionsFor(method: string, earlier: Options, source: Source): Options {
  const k =
    earlier.k ?? catalogue.samples.find(({ name }) => source.kind === "sample" && name === source.name)?.clusters;
  return switched({ ...earlier, k }, method, settingsOf(method));
}

/** A new run keeps the rows that the user has added, and nothing else that they did. */
export function rerun(options: Options): void {
  const changes = state.peek().changes.filter(({ action }) => action.kind === "rows");
  playFrom(0, { options, changes: changes.map(({ action }) => ({ step: 0, action })) });
}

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
        <Settings settings={settingsOf(options.method)} options={options} onChange={rerun} />
      </Folder>
      <Features options={options} />
    </Panel>
  );
}
