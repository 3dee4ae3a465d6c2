// Controls made from the settings that a method declares.
import type { ComponentChildren, JSX } from "preact";
import { newSeed, type Setting } from "../wasm.ts";
import { NumberField, Select } from "./fields.tsx";
import { Folder } from "./panel.tsx";

interface Props<Options> {
  settings: Setting[];
  options: Options;
  onChange: (options: Options) => void;
  children?: ComponentChildren;
}

export function Control({
  setting,
  value,
  set,
  placeholder,
  children,
}: {
  setting: Setting;
  value: unknown;
  set: (value: unknown) => void;
  placeholder?: string;
  children?: ComponentChildren;
}): JSX.Element | null {
  const { name, label, help, accepts } = setting;
  if (accepts.kind === "choice") {
    const choices: [string, string][] = Array.isArray(value)
      ? [["", "Chosen rows"], ...accepts.choices]
      : accepts.choices;
    const shown = typeof value === "string" ? value : (choices[0]?.[0] ?? "");
    return <Select label={label} help={help} value={shown} choices={choices} onChange={set} />;
  }
  if (accepts.kind !== "count" && accepts.kind !== "number") return null;
  const shown = typeof value === "number" ? value : accepts.default;
  return (
    <NumberField
      label={label}
      help={help}
      value={shown}
      min={accepts.min}
      max={accepts.max}
      whole={accepts.kind === "count"}
      placeholder={placeholder}
      onChange={set}
    >
      {children}
      {name === "seed" && (
        <button type="button" class="small" onClick={() => set(newSeed())}>
          New seed
        </button>
      )}
    </NumberField>
  );
}

export function Settings<Options extends Record<string, unknown>>({
  settings,
  options,
  onChange,
  children,
}: Props<Options>): JSX.Element {
  const controls = (advanced: boolean): JSX.Element[] =>
    settings
      .filter((setting) => setting.advanced === advanced)
      .map((setting) => (
        <div key={setting.name} class="setting">
          <Control
            setting={setting}
            value={options[setting.name]}
            set={(value) => onChange({ ...options, [setting.name]: value })}
          />
          {setting.accepts.kind !== "numbers" && <small class="help">{setting.help}</small>}
        </div>
      ));
  return (
    <>
      {controls(false)}
      {children}
      {controls(true).length > 0 && (
        <Folder id="more" title="More">
          {controls(true)}
        </Folder>
      )}
    </>
  );
}
