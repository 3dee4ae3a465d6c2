import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../format.ts";
import { lessonOf } from "../lessons/library.ts";
import { taught } from "../pad/taught.ts";
import { useAnswer } from "../parts/answer.ts";
import { Dialog } from "../parts/dialog.tsx";
import { DialogButton } from "../parts/dialog-button.tsx";
import { Copyable, download } from "../parts/download.tsx";
import { Tick } from "../parts/fields.tsx";
import { Folder } from "../parts/panel.tsx";
import { type State, state } from "../state.ts";
import { encode, hasOwnData, ownDataNames } from "./link.ts";
import { escaped, pageFile } from "./page-file.ts";
import { PARTS } from "./parts.tsx";

/** Longer addresses are cut short by mail programs and course sites. */
const LONGEST_LINK = 30_000;
const ADDRESS = location.href.split("#")[0] ?? "";
const isPublic = /^https?:$/.test(location.protocol) && !/^(localhost|127\.|\[::1\])/.test(location.hostname);

function Checklist({
  parts,
  onChange,
}: {
  parts: State["parts"];
  onChange: (parts: State["parts"]) => void;
}): JSX.Element {
  const set = (name: string, to?: "locked" | "hidden"): void => {
    const { [name]: _, ...others } = parts;
    onChange(to ? { ...others, [name]: to } : others);
  };
  return (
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
  );
}

function Ways({ title, link }: { title: string; link: string }): JSX.Element {
  const address = `${ADDRESS}#${link}`;
  const frame = `<iframe src="${escaped(address)}" title="${escaped(title)}" width="100%" height="720" style="border:0" loading="lazy"></iframe>`;
  const file = (
    <div class="stack">
      <button
        type="button"
        class="primary"
        onClick={() => download(`${title.replace(/[^\p{L}\p{N}]+/gu, "-")}.html`, pageFile(title, link), "text/html")}
      >
        Save lesson
      </button>
      <p class="quiet">
        One HTML file with the page and this state, which works offline. Mail it, or upload it to your course: in Moodle
        as a File resource, and in Canvas under Files.
      </p>
    </div>
  );
  const links =
    address.length > LONGEST_LINK ? (
      <p>This is too much for a link. Save it as a lesson instead.</p>
    ) : (
      <div class="stack">
        <h3>Link</h3>
        {!isPublic && (
          <p class="quiet">This copy of the page has no public address, so its links work only on this computer.</p>
        )}
        <Copyable label="Link" text={address} />
        <h3>Embed</h3>
        <Copyable label="Embed code" text={frame} />
      </div>
    );
  return <>{isPublic ? [links, file] : [file, links]}</>;
}

function Share({ onClose }: { onClose: () => void }): JSX.Element {
  const current = useMemo(() => state.peek(), []);
  const [title, setTitle] = useState(lessonOf(current.lesson)?.title ?? "Clusterpad");
  const [choices, setChoices] = useState({ parts: current.parts, own: false, withTaught: false, play: false });
  const choose = (change: Partial<typeof choices>): void => setChoices({ ...choices, ...change });
  const { parts, own, withTaught, play } = choices;
  const {
    value: link,
    stale,
    error,
  } = useAnswer(
    () => encode({ ...current, parts }, { own, play, taught: withTaught ? taught.peek() : undefined }),
    [choices],
  );

  return (
    <Dialog wide title="Share" onClose={onClose}>
      <div class="pair">
        <div class="stack">
          <label class="teach">
            Title <input type="text" value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
          </label>
          {hasOwnData(current) && (
            <Tick label={`Include ${ownDataNames(current)}`} checked={own} onChange={(own) => choose({ own })} />
          )}
          {hasOwnData(current) && (
            <p class="formula">
              {own
                ? "Whoever gets the link or file can read all of it, ignored columns and other sheets too."
                : "Your data are left out, so others will see a sample in their place."}
            </p>
          )}
          {taught.value.length > 0 && (
            <Tick
              label={`Include my ${counted(taught.value.length, "taught example")}, for anyone to see`}
              checked={withTaught}
              onChange={(withTaught) => choose({ withTaught })}
            />
          )}
          <Tick label="Play from the start" checked={play} onChange={(play) => choose({ play })} />
          {error && <p role="alert">These data are too large to share.</p>}
          {link && !stale && <Ways title={title || "Clusterpad"} link={link} />}
        </div>
        <div class="stack">
          <h3>What students see</h3>
          <Checklist parts={parts} onChange={(parts) => choose({ parts })} />
          <Folder title="Preview" local>
            <div class="share-preview">
              {link && <iframe title="Preview" sandbox="allow-scripts" srcdoc={pageFile(title, link)} />}
            </div>
          </Folder>
        </div>
      </div>
    </Dialog>
  );
}

export function ShareButton(): JSX.Element {
  return <DialogButton label="Share" opens={Share} />;
}
