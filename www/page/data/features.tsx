import type { JSX } from "preact";
import { Tick } from "../parts/fields.tsx";
import { Folder } from "../parts/panel.tsx";

interface Props {
  title?: string;
  names: string[];
  /** The places of those that are switched off. */
  without: unknown;
  onChange: (without: number[]) => void;
}

/** Columns, or classes, to tick on and off. */
export function Features({ title = "Features", names, without, onChange }: Props): JSX.Element {
  const off = Array.isArray(without) ? (without as number[]) : [];
  const toggle = (place: number, on: boolean): void =>
    onChange(on ? off.filter((other) => other !== place) : [...off, place]);
  return (
    <Folder title={title} aside={`${names.length - off.length} of ${names.length}`}>
      <div class="row">
        <button type="button" class="small" onClick={() => onChange([])}>
          All
        </button>
        <button type="button" class="small" onClick={() => onChange([...names.keys()].slice(2))}>
          The first two
        </button>
      </div>
      <div class="ticks">
        {names.map((name, place) => (
          <Tick key={place} label={name} checked={!off.includes(place)} onChange={(on) => toggle(place, on)} />
        ))}
      </div>
    </Folder>
  );
}
