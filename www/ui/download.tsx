// Saving files. A sandboxed frame may drop a download without a word, so there the contents are offered too.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Dialect, textOf } from "../wasm.ts";
import { type Ui, useUi } from "./context.ts";
import { Dialog } from "./dialog.tsx";

const MOST_TO_COPY = 8_000_000;
const isSandboxed = origin === "null" && (parent !== window || location.protocol !== "file:");

/** Without a file to imitate, CSV is written as spreadsheets in the user's language expect it. */
export function localDialect(): Dialect {
  const hasComma = (1.5).toLocaleString().includes(",");
  return {
    separator: hasComma ? "semicolon" : "comma",
    decimal: hasComma ? "comma" : "point",
    encoding: "UTF-8",
    marked: true,
    hinted: false,
  };
}

export async function download(
  ui: Ui,
  name: string,
  contents: BlobPart,
  type: string,
  encoding = "utf-8",
): Promise<void> {
  const blob = new Blob([contents], { type });
  const url = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  if (!isSandboxed) return;
  const isPicture = type === "image/png";
  ui.toCopy.value = {
    name,
    picture: isPicture ? url : undefined,
    text:
      isPicture || blob.size > MOST_TO_COPY ? undefined : textOf(new Uint8Array(await blob.arrayBuffer()), encoding),
  };
}

/** Text with a button that copies it. Frames often lack the clipboard API, and selecting works everywhere. */
export function Copyable({ label, text, rows = 2 }: { label: string; text: string; rows?: number }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<[text: string, outcome: string]>();
  const copy = (): void => {
    box.current?.select();
    setCopied([text, document.execCommand("copy") ? "Copied" : "Now press Ctrl+C"]);
  };
  return (
    <div class="copyable">
      <textarea ref={box} aria-label={label} readOnly rows={rows} value={text} />
      <button type="button" aria-live="polite" onClick={copy}>
        {copied?.[0] === text ? copied[1] : "Copy"}
      </button>
    </div>
  );
}

export function CopyDialog(): JSX.Element | null {
  const offered = useUi().toCopy;
  if (!offered.value) return null;
  const { name, text, picture } = offered.value;
  const close = (): void => {
    offered.value = undefined;
  };
  return (
    <Dialog title={name} onClose={close}>
      <p>
        This site may block downloads. If no file arrived,{" "}
        {text || picture ? "copy it from here" : "open Clusterpad in a tab of its own"}.
      </p>
      {text && <Copyable label={`Contents of ${name}`} text={text} rows={8} />}
      {picture && <img src={picture} alt={name} />}
    </Dialog>
  );
}
