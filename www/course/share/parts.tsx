// What students see of the whole page.
import type { JSX } from "preact";
import { setSharing } from "../../store/actions/course.ts";
import { PARTS } from "../../store/parts.ts";
import { Tick } from "../../ui/fields.tsx";
import { pageFile } from "../../ui/page-file.ts";
import { Folder } from "../../ui/panel.tsx";
import { useWorkspace } from "../../workspace/context.ts";
import { type Parcel, useLink } from "./parcel.ts";

function Preview({ parcel }: { parcel: Parcel }): JSX.Element {
  const link = useLink(parcel).value;
  return (
    <div class="share-preview">
      {link && <iframe title="Preview" sandbox="allow-scripts" srcdoc={pageFile(parcel.title, link)} />}
    </div>
  );
}

export function PartChoices({ parcel }: { parcel: Parcel }): JSX.Element {
  const [{ act }, { parts }] = [useWorkspace(), parcel.state];
  const set = (name: string, to?: "locked" | "hidden"): void => {
    const { [name]: _, ...others } = parts;
    act(setSharing({ parts: to ? { ...others, [name]: to } : others }));
  };
  return (
    <>
      <h3>What students see</h3>
      <ul class="files">
        {Object.entries(PARTS).map(([name, { label, lockable }]) => (
          <li key={name}>
            <span>
              <Tick
                label={label}
                checked={parts[name] !== "hidden"}
                onChange={(shown) => set(name, shown ? undefined : "hidden")}
              />
            </span>
            {lockable && parts[name] !== "hidden" && (
              <Tick
                label="Lock"
                about={label}
                checked={parts[name] === "locked"}
                onChange={(locked) => set(name, locked ? "locked" : undefined)}
              />
            )}
          </li>
        ))}
      </ul>
      <Folder title="Preview">
        <Preview parcel={parcel} />
      </Folder>
    </>
  );
}
