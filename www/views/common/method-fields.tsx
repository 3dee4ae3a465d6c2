import type { JSX } from "preact";
import { catalogue } from "../../catalogue.ts";
import type { NamedSource, Options } from "../../store/document.ts";
import { entryOf, optionsFor, settingsOf } from "../../store/options.ts";
import { Select } from "../../ui/fields.tsx";
import { Settings } from "../../ui/settings.tsx";

interface Props {
  options: Options;
  source: NamedSource;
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
  withoutMain,
}: Omit<Props, "source"> & { automatic?: string; withoutMain?: boolean }): JSX.Element {
  const declared = distances ? (entryOf(options.method)?.about.settings ?? []) : settingsOf(options.method);
  const settings = declared
    .filter(({ main }) => !(main && withoutMain))
    .map((setting) =>
      setting.name === automatic ? { ...setting, accepts: { ...setting.accepts, default: undefined } } : setting,
    );
  const set = (changed: Options): void =>
    onChange(
      changed.scale === options.scale && changed.space === options.space ? changed : { ...changed, bounds: undefined },
    );
  return <Settings settings={settings} options={options} onChange={set} />;
}
