import type { Setup } from "./document.ts";

/** Until version 3, a folder was stored under its title. */
const FOLD_IDS: Record<string, string> = {
  Settings: "settings",
  More: "more",
  Features: "features",
  Classes: "classes",
  Bounds: "bounds",
  Clusters: "clusters",
  Quality: "quality",
  "How it reads": "stages",
  "Teach it": "teach",
  "Held-out rows": "heldOut",
  "Edit the texts": "texts",
  "Pick anchors by hand": "anchors",
};

/** What an earlier `version` stored, as this one would. */
export function migrated<T extends Setup>(setup: T, version: number): T {
  const { source, folds, options } = setup;
  // Version 1 left a table's reading and roles to its own guesses.
  if (version < 2 && source.kind === "table") {
    setup = { ...setup, source: { ...source, reading: { ...source.reading, firstRelease: true } } };
  }
  if (version < 3) {
    const byId = Object.entries(folds).map(([title, open]) => [FOLD_IDS[title] ?? title, open]);
    setup = { ...setup, folds: Object.fromEntries(byId), methodChosen: options.method !== "growing-gas" };
    // Read then added pen-drawn digits by itself, and every page opened with ink.
    const { scannedOnly, ...rest } = setup.source;
    const penDrawn =
      setup.view === "read" && rest.kind === "sample" && rest.name === "digits" && !rest.classes && !scannedOnly;
    setup = { ...setup, source: penDrawn ? { ...rest, penDrawn } : rest };
    if ("nib" in setup && setup.cells.length) setup = { ...setup, nib: "cells" };
  }
  return setup;
}
