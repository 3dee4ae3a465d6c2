// Files, links and embed codes.
import type { ComponentChildren, JSX } from "preact";
import { Copyable, download } from "../../ui/download.tsx";
import { fileName } from "../../ui/format.ts";
import { escaped } from "../../ui/templates.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { fileOfParcel, type Parcel, reasonFor, useLink } from "./parcel.ts";

/** Longer addresses are cut short by mail programs and course sites. */
export const LONGEST_LINK = 30_000;
/** Without the query, in which hosts keep their users' tokens. */
const ADDRESS = location.href.split(/[?#]/)[0]?.replace(/\/\/[^/]*@/, "//") ?? "";
const isPublic = /^https?:$/.test(location.protocol) && !/^(localhost|127\.|\[::1\])/.test(location.hostname);

interface SaveProps {
  parcel: Parcel;
  label: string;
  ending?: string;
  /** Makes the file from the page. */
  wrap?: (page: string) => [contents: BlobPart, type: string];
  /** What the file is for. */
  children?: ComponentChildren;
}

export function SaveFile({ parcel, label, ending = ".html", wrap, children }: SaveProps): JSX.Element {
  const workspace = useWorkspace();
  const save = async (): Promise<void> => {
    const page = await fileOfParcel(workspace, parcel);
    await download(workspace.ui, fileName(parcel.title) + ending, ...(wrap?.(page) ?? [page, "text/html"]));
  };
  return (
    <div class="way">
      <button
        type="button"
        class={ending === ".html" ? "primary" : ""}
        onClick={() => save().catch((error) => workspace.ui.warn(reasonFor(error)))}
      >
        {label}
      </button>
      <p class="quiet">
        {children ??
          "One HTML file, which works offline. Put it on a web site, or in Moodle as a File. From mail or Canvas, students must download it and open it on a computer."}
      </p>
    </div>
  );
}

export function Links({
  parcel,
  size: [width, height] = ["100%", 720],
}: {
  parcel: Parcel;
  size?: [unknown, number];
}): JSX.Element | null {
  const { value: link, stale, error } = useLink(parcel, { isForHere: true });
  if (stale) return null;
  if (error) return <p role="alert">{reasonFor(error)}</p>;
  const address = `${ADDRESS}#${link}`;
  if (address.length > LONGEST_LINK) return <p>This is too much for a link. Save it as a file instead.</p>;
  const frame = `<iframe src="${escaped(address)}" title="${escaped(parcel.title)}" width="${width}" height="${height}" style="border:0;max-width:100%" loading="lazy"></iframe>`;
  return (
    <div class="stack">
      <h3>Link and embed code</h3>
      {!isPublic && (
        <p class="quiet">This copy of the page has no public address, so these work only on this computer.</p>
      )}
      {location.search && (
        <p class="quiet">
          They leave out what follows the “?” in this page's address, which may hold your access token. Try the link
          before you give it out.
        </p>
      )}
      <Copyable label="Link" text={address} rows={1} />
      <Copyable label="Embed code" text={frame} rows={1} />
    </div>
  );
}
