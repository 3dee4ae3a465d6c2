import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Source } from "../../engine/source.ts";
import { Features } from "../data/features.tsx";
import { Select } from "../parts/fields.tsx";
import { Folder, Panel } from "../parts/panel.tsx";
import { Settings } from "../parts/settings.tsx";
import { catalogue } from "../services.ts";
import { chosen, type Options } from "../state.ts";
import { Bounds } from "./bounds.tsx";
import { rerun } from "./changes.ts";
import { entryOf, optionsFor, pickedByPage, settingsOf } from "./options.ts";
import { shown } from "./run.ts";

interface Props {
  options: Options;
  source: Source;
  onChange: (options: Options) => void;
  /** Whether the data are a distance matrix. */
  distances?: boolean;
}

export function MethodSelect({ options, source, onChange, distances }: Props): JSX.Element {
  const choices = catalogue.methods
    .filter(({ pairwise }) => pairwise || !distances)
    .map(({ about }): [string, string] => [about.name, about.label]);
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

/** The `automatic` setting has no default of its own here. */
export function MethodSettings({
  options,
  onChange,
  automatic,
  distances,
}: Omit<Props, "source"> & { automatic?: string }): JSX.Element {
  const declared = distances ? (entryOf(options.method)?.about.settings ?? []) : settingsOf(options.method);
  const settings = declared.map((setting) =>
    setting.name === automatic ? { ...setting, accepts: { ...setting.accepts, default: undefined } } : setting,
  );
  const set = (changed: Options): void =>
    onChange(
      changed.scale === options.scale && changed.space === options.space ? changed : { ...changed, bounds: undefined },
    );
  return <Settings settings={settings} options={options} onChange={set} />;
}

export function MethodPanel(): JSX.Element {
  const options = chosen("options");
  const features = useComputed(() => shown.value?.info.features).value ?? [];
  const distances = useComputed(() => shown.value?.info.distances).value;
  const choose = (changed: Options): void => {
    pickedByPage(undefined);
    rerun(changed);
  };
  return (
    <Panel title="Method" class="method">
      <MethodSelect options={options} source={chosen("source")} onChange={choose} distances={distances} />
      <p class="quiet">{entryOf(options.method)?.about.summary}</p>
      <Folder title="Settings">
        <MethodSettings options={options} onChange={rerun} distances={distances} />
      </Folder>
      {!distances && (
        <Features names={features} without={options.without} onChange={(without) => rerun({ ...options, without })} />
      )}
      <Bounds options={options} />
    </Panel>
  );
}
