import type { JSX } from "preact";
import { Tick } from "../../ui/fields.tsx";
import { Folder } from "../../ui/panel.tsx";

interface Props {
  id?: "features" | "classes";
  names: string[];
  /** The indices of those that are switched off. */
  without?: number[];
  onChange: (without: number[]) => void;
}

/** Columns, or classes, to tick on and off. */
export function Features({ id = "features", names, without: off = [], onChange }: Props): JSX.Element {
  const toggle = (index: number, on: boolean): void =>
    onChange(on ? off.filter((other) => other !== index) : [...off, index]);
  return (
    <Folder
      id={id}
      title={id === "features" ? "Features" : "Classes"}
      aside={`${names.length - off.length} of ${names.length}`}
    >
      <div class="row">
        <button type="button" class="small" onClick={() => onChange([])}>
          All
        </button>
        <button type="button" class="small" onClick={() => onChange([...names.keys()].slice(2))}>
          The first two
        </button>
      </div>
      <div class="ticks">
        {names.map((name, index) => (
          <Tick key={index} label={name} checked={!off.includes(index)} onChange={(on) => toggle(index, on)} />
        ))}
      </div>
    </Folder>
  );
}
