import type { JSX } from "preact";
import * as v from "valibot";
import { Refusal } from "../../engine/bridge.ts";
import { setSharing } from "../../store/actions/course.ts";
import { type Doc, keyOf, Shared } from "../../store/document.ts";
import { isAllAmong, ownData } from "../../store/own-data.ts";
import { PARTS } from "../../store/parts.ts";
import { useAsync } from "../../ui/async.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Copyable, download } from "../../ui/download.tsx";
import { Tick } from "../../ui/fields.tsx";
import { escaped, pageFile } from "../../ui/page-file.ts";
import { Folder } from "../../ui/panel.tsx";
import { DialogButton } from "../../views/common/dialog-button.tsx";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { linkTo, MissingFile } from "../../workspace/links.ts";
import { lessonOf } from "../lessons/library.ts";

/** Longer addresses are cut short by mail programs and course sites. */
const LONGEST_LINK = 30_000;
const ADDRESS = location.href.split("#")[0] ?? "";
const isPublic = /^https?:$/.test(location.protocol) && !/^(localhost|127\.|\[::1\])/.test(location.hostname);

function Checklist({ parts, onChange }: { parts: Doc["parts"]; onChange: (parts: Doc["parts"]) => void }): JSX.Element {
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
  const { ui } = useWorkspace();
  const address = `${ADDRESS}#${link}`;
  const frame = `<iframe src="${escaped(address)}" title="${escaped(title)}" width="100%" height="720" style="border:0" loading="lazy"></iframe>`;
  const file = (
    <div class="stack">
      <button
        type="button"
        class="primary"
        onClick={() =>
          download(ui, `${title.replace(/[^\p{L}\p{N}]+/gu, "-")}.html`, pageFile(title, link), "text/html")
        }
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
  const workspace = useWorkspace();
  const {
    act,
    characters: { taught },
    chosen,
    store,
  } = workspace;
  const [current, sharing] = [store.document.value, chosen("sharing")];
  const ofDraft =
    current.draft?.open || current.draft?.markdown === current.lesson?.markdown ? current.draft?.sharing : undefined;
  const {
    title = ofDraft?.title ?? lessonOf(current.lesson)?.title ?? "Clusterpad",
    parts = ofDraft?.parts ?? current.parts,
    taught: withTaught,
    play,
  } = sharing;
  const choose = (change: Partial<Doc["sharing"]>): void => act(setSharing(change));
  const data = ownData(current);
  const own = data.length > 0 && isAllAmong(current, sharing.own);
  const names = new Intl.ListFormat("en-GB").format(new Set(data.map(({ name }) => name)));
  const state = v.parse(Shared, { ...current, parts });
  const {
    value: link,
    stale,
    error,
  } = useAsync(
    () => linkTo(workspace, state, { own, play, taught: withTaught ? taught.peek() : undefined }),
    [keyOf(state), own, play, withTaught],
  );

  return (
    <Dialog wide title="Share" onClose={onClose}>
      <div class="pair">
        <div class="stack">
          <label class="teach">
            Title <input type="text" value={title} onInput={(event) => choose({ title: event.currentTarget.value })} />
          </label>
          {data.length > 0 && (
            <Tick
              label={`Include ${names}`}
              checked={own}
              onChange={(ticked) => choose({ own: ticked ? data.map(({ id }) => id) : [] })}
            />
          )}
          {data.length > 0 && (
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
              onChange={(taught) => choose({ taught })}
            />
          )}
          {current.source.kind === "alphabet" && !withTaught && (
            <p class="formula">Others will see their own alphabet in place of yours.</p>
          )}
          <Tick label="Play from the start" checked={play} onChange={(play) => choose({ play })} />
          {error && (
            <p role="alert">
              {error instanceof Refusal || error instanceof MissingFile
                ? error.message
                : "These data are too large to share."}
            </p>
          )}
          {link && !stale && !error && <Ways title={title || "Clusterpad"} link={link} />}
        </div>
        <div class="stack">
          <h3>What students see</h3>
          <Checklist parts={parts} onChange={(parts) => choose({ parts })} />
          <Folder title="Preview">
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
