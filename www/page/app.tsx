import type { JSX } from "preact";
import { ClusterView } from "./cluster/view.tsx";
import { CompareView } from "./compare/view.tsx";
import { TableDialog } from "./data/table-dialog.tsx";
import { ExportButton } from "./export/export-dialog.tsx";
import { Notice } from "./notice.tsx";
import { CopyDialog } from "./parts/download.tsx";
import { ReadView } from "./read/view.tsx";
import { chosen, update } from "./state.ts";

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

const VIEWS = [
  ["cluster", "Cluster"],
  ["read", "Read"],
  ["compare", "Compare"],
] as const;

export function App(): JSX.Element {
  const view = chosen("view");
  return (
    <>
      <header class="masthead">
        <h1>
          <Logo />
          Clusterpad
        </h1>
        <nav aria-label="Views">
          {VIEWS.map(([name, label]) => (
            <button key={name} type="button" aria-current={name === view} onClick={() => update({ view: name })}>
              {label}
            </button>
          ))}
        </nav>
        <p class="tagline">Watch a computer find groups and learn to read.</p>
        <div class="row">
          <ExportButton />
        </div>
      </header>
      <Notice />
      <TableDialog />
      <CopyDialog />
      {view === "cluster" && <ClusterView />}
      {view === "read" && <ReadView />}
      {view === "compare" && <CompareView />}
    </>
  );
}
