// Changing the data.
import { files } from "../../engine/bridge.ts";
import type { Source } from "../../engine/engine.ts";
import { optionsFor } from "../cluster/method-panel.tsx";
import { playFrom, seek } from "../cluster/player.ts";
import { tell } from "../notice.tsx";
import { type State, state, update } from "../state.ts";

/** The method stays, but settings and changes that were about the old data go. */
function freshFor(source: Source): Partial<State> {
  const { method, distance, seed } = state.peek().options;
  return {
    source,
    options: optionsFor(method, { method, distance, seed }, source),
    changes: [],
    axes: { kind: "auto" },
    colour: "auto",
  };
}

export function openSample(name: string): void {
  playFrom(0, freshFor({ kind: "sample", name }));
}

let opened = 0;

export async function openFile(file: File): Promise<void> {
  const key = String(++opened);
  try {
    files.set(key, new Uint8Array(await file.arrayBuffer()));
  } catch {
    return tell(`“${file.name}” could not be read from the disk.`);
  }
  update(freshFor({ kind: "table", name: file.name, file: key }));
  seek(null);
}

export function acceptDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(file);
  });
}
