// The Report tab.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import * as v from "valibot";
import { fileOf, Shared } from "../../store/document.ts";
import { Asking } from "../../ui/asking.tsx";
import { download } from "../../ui/download.tsx";
import { Tick } from "../../ui/fields.tsx";
import { fileName } from "../../ui/format.ts";
import { pageFile, plainFile } from "../../ui/page-file.ts";
import { Stale } from "../../ui/stale.tsx";
import { printLook } from "../../wasm.ts";
import { useFrameAnswer } from "../../workspace/answer.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { linkTo } from "../../workspace/links.ts";
import { isByClass } from "../common/colouring.ts";
import { Part } from "../common/part.tsx";
import { useSweep } from "../how-many/sweep.ts";
import { Article, titleOf } from "./article.tsx";

/** What fits on one sheet of A4. */
const MOST_LEAVES = 75;

function markupOf(article: Element): string {
  const copy = article.cloneNode(true) as Element;
  for (const part of copy.querySelectorAll(".editing")) part.remove();
  return copy.outerHTML;
}

export function Report(): JSX.Element {
  const workspace = useWorkspace();
  const { chosen, run, store, ui } = workspace;
  const frame = run.shown.value;
  const [sheet, [withData, setWithData]] = [useRef<HTMLElement>(null), useState<string>()];
  const when = <R,>(applies: unknown, request: R): R | undefined =>
    frame?.run.options && applies ? request : undefined;
  const account = useFrameAnswer(when(true, { kind: "account" } as const));
  const map = useFrameAnswer(when(true, { kind: "svg", figure: "map", byClass: isByClass(workspace) } as const));
  const tree = useFrameAnswer(
    when(frame?.report.tree || frame?.report.condensed, {
      kind: "tree",
      tree: { look: printLook(), leaves: MOST_LEAVES },
    } as const),
  );
  const profile = useFrameAnswer(when(true, { kind: "profile" } as const));
  const diagnosis = useFrameAnswer(when(true, { kind: "diagnosis" } as const));
  // A method with minPts is justified by its k-distances, and not by another method's k.
  const sweep = useSweep(!frame?.report.automatic.some(([name]) => name === "minRows"));
  const all = [account, map, tree, profile, diagnosis, ...sweep.asked];
  const isReady = !run.isStale.value && !!account.value && all.every(({ stale }) => !stale);

  const source = chosen("source");
  // Consent for one table is none for the next.
  const isIncluded = source.kind !== "table" || withData === source.file;
  const save = async (): Promise<void> => {
    const article = sheet.current?.querySelector("article");
    if (!frame || !article) return;
    const [title, markup] = [titleOf(frame, chosen("reports")), `<main class="handed-in">${markupOf(article)}</main>`];
    const state = v.parse(Shared, { ...store.document.peek(), lesson: null, present: false, read: undefined });
    const file = isIncluded
      ? pageFile(title, await linkTo(workspace, state, { own: [fileOf(source) ?? ""], report: true }), markup)
      : plainFile(title, markup);
    await download(ui, `${fileName(title)}.html`, file, "text/html");
  };
  return (
    <>
      <div class="row">
        <button type="button" disabled={!isReady} onClick={() => print()}>
          Print or PDF
        </button>
        <Part name="sharing">
          <button
            type="button"
            class="primary"
            disabled={!isReady}
            onClick={() => save().catch((error: Error) => ui.warn(error.message))}
          >
            Save report
          </button>
          {source.kind === "table" && (
            <Tick
              label="Include the whole table, so that the file can reopen the analysis"
              checked={isIncluded}
              onChange={(on) => setWithData(on ? source.file : undefined)}
            />
          )}
        </Part>
      </div>
      {all.map((asked, index) => (
        <Asking key={index} asked={asked} />
      ))}
      <div class="stage flowing">
        <section ref={sheet} class="scrolled" tabIndex={0} aria-label="The report" aria-busy={!isReady}>
          <Stale when={account.stale}>
            {frame && account.value && (
              <Article
                frame={frame}
                account={account.value}
                sweep={sweep}
                map={map.value}
                tree={tree.value}
                profile={profile.value}
                diagnosis={diagnosis.value}
              />
            )}
          </Stale>
        </section>
      </div>
    </>
  );
}
