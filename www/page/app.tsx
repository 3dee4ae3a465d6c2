import type { JSX } from "preact";
import { ClusterView } from "./cluster/view.tsx";
import { CompareView } from "./compare/view.tsx";
import { TableDialog } from "./data/table-dialog.tsx";
import { ExportButton } from "./export/export-dialog.tsx";
import { LessonEditor } from "./lessons/editor.tsx";
import { LessonBar } from "./lessons/lesson-bar.tsx";
import { LessonsButton } from "./lessons/lessons-dialog.tsx";
import { Notice } from "./notice.tsx";
import { CopyDialog } from "./parts/download.tsx";
import { ReadView } from "./read/view.tsx";
import { Part } from "./share/parts.tsx";
import { ShareButton } from "./share/share-dialog.tsx";
import { chosen, update } from "./state.ts";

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

function Masthead(): JSX.Element {
  return (
    <header class="masthead">
      <h1>
        <Logo />
        Clusterpad
      </h1>
      <Part name="views">
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((view) => (
            <button key={view} type="button" aria-current={view === chosen("view")} onClick={() => update({ view })}>
              {VIEWS[view][0]}
            </button>
          ))}
          <LessonsButton />
        </nav>
      </Part>
      <p class="tagline">Watch a computer find groups and learn to read.</p>
      <div class="row actions">
        <button
          type="button"
          aria-pressed={chosen("present")}
          title="Larger text and points. Page Up and Page Down step the run."
          onClick={() => update({ present: !chosen("present") })}
        >
          Present
        </button>
        <Part name="sharing">
          <ShareButton />
          <ExportButton />
        </Part>
      </div>
    </header>
  );
}

export function App(): JSX.Element {
  const View = VIEWS[chosen("view")][1];
  return (
    <>
      <Masthead />
      <Notice />
      <LessonBar />
      <LessonEditor />
      <View />
      <TableDialog />
      <CopyDialog />
    </>
  );
}
