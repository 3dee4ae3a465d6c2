import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LessonEditor } from "../course/editor/editor.tsx";
import { MarkingDialog } from "../course/homework/marking.tsx";
import { LessonBar } from "../course/lessons/lesson-bar.tsx";
import { LessonsButton } from "../course/lessons/lessons-dialog.tsx";
import { ShareButton } from "../course/share/share-dialog.tsx";
import { setPresenting, showView } from "../store/actions/view.ts";
import { CopyDialog } from "../ui/download.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Notice } from "../ui/notice.tsx";
import { ProgressBar } from "../ui/progress.tsx";
import { FigureView } from "../views/cluster/figure.tsx";
import { ClusterView } from "../views/cluster/view.tsx";
import { Part } from "../views/common/part.tsx";
import { CompareView } from "../views/compare/view.tsx";
import { TableDialog } from "../views/data/table-dialog.tsx";
import { ExportButton } from "../views/export/export-dialog.tsx";
import { ReadView } from "../views/read/view.tsx";
import { useWorkspace } from "../workspace/context.ts";
import { AboutButton } from "./about.tsx";

const VIEWS = {
  cluster: ["Cluster", ClusterView],
  read: ["Read", ReadView],
  compare: ["Compare", CompareView],
} as const;

function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M5 18L12 6l7 12z" fill="none" stroke="currentColor" stroke-width="1.5" />
      <circle cx="5" cy="18" r="4" fill="#2a6fdb" />
      <circle cx="12" cy="6" r="4" fill="#e36a00" />
      <circle cx="19" cy="18" r="4" fill="#1a9850" />
    </svg>
  );
}

function UndoButtons(): JSX.Element {
  const { store, undo, redo } = useWorkspace();
  const [last, next] = [store.history.value.past.at(-1), store.history.value.future.at(-1)];
  return (
    <>
      <IconButton
        icon="undo"
        label="Undo"
        title={last ? `Undo: ${last.name} (Ctrl+Z)` : "Nothing to undo"}
        disabled={!last}
        onClick={undo}
      />
      <IconButton
        icon="redo"
        label="Redo"
        title={next ? `Redo: ${next.name} (Ctrl+Shift+Z)` : "Nothing to redo"}
        disabled={!next}
        onClick={redo}
      />
    </>
  );
}

function OpeningProgress(): JSX.Element | null {
  const { opening } = useWorkspace();
  return opening.progress.value ? (
    <div class="opening">
      <ProgressBar progress={opening.progress.value} onCancel={() => opening.cancel()} />
    </div>
  ) : null;
}

function Masthead(): JSX.Element {
  const { act, chosen } = useWorkspace();
  const [isMenuOpen, setMenuOpen] = useState(false);
  return (
    <header class="masthead">
      <h1>
        <Logo />
        <span>Clusterpad</span>
      </h1>
      <Part name="views">
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((view) => (
            <button key={view} type="button" aria-current={view === chosen("view")} onClick={() => act(showView(view))}>
              {VIEWS[view][0]}
            </button>
          ))}
          <LessonsButton />
        </nav>
      </Part>
      <p class="tagline">Watch a computer find groups and learn to read.</p>
      <IconButton icon="menu" label="Menu" aria-expanded={isMenuOpen} onClick={() => setMenuOpen(!isMenuOpen)} />
      <div class="row actions">
        <UndoButtons />
        <button
          type="button"
          class="present"
          aria-pressed={chosen("present")}
          title="One large figure. A clicker, or Page Down and Page Up, steps the run or the lesson."
          onClick={() => act(setPresenting(!chosen("present")))}
        >
          Present
        </button>
        <Part name="sharing">
          <ShareButton />
          <ExportButton />
        </Part>
        <AboutButton />
      </div>
    </header>
  );
}

export function App(): JSX.Element {
  const { chosen } = useWorkspace();
  if (chosen("figure"))
    return (
      <main class="whole">
        <FigureView />
      </main>
    );
  const View = VIEWS[chosen("view")][1];
  return (
    <>
      <Masthead />
      <Notice />
      <OpeningProgress />
      <LessonBar />
      <LessonEditor />
      <View />
      <TableDialog />
      <MarkingDialog />
      <CopyDialog />
    </>
  );
}
