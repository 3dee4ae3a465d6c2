// The method, its settings, and what the user does to its run.
import { type Change, type Ending, intervened, type Remedy, restarted } from "../../wasm.ts";
import { type Doc, type Options, type ReportText, reportOn, same, type Tab } from "../document.ts";
import { forDistances, withoutPickedRows } from "../options.ts";
import type { Edit } from "../store.ts";

/** Added rows stay, and are there from the start. */
function rerun({ changes, compare }: Doc, options: Options): Partial<Doc> {
  return { options, changes: restarted(changes), step: 0, compare: { ...compare, baseline: undefined } };
}

export function setOptions(options: Options): Edit {
  return { name: "change the settings", plays: true, restarts: true, apply: (document) => rerun(document, options) };
}

/** Shows the result at once. The edits of one `drag` are one step. */
export function slideOptions(options: Options, drag: unknown): Edit {
  return {
    ...setOptions(options),
    merge: drag,
    plays: false,
    apply: (document) => ({ ...rerun(document, options), step: null }),
  };
}

/** The `tab` is the one that shows this method best. */
export function chooseMethod(options: Options, tab?: Tab): Edit {
  return {
    ...setOptions(options),
    name: "change the method",
    apply: (document) => ({ ...rerun(document, options), methodChosen: true, tab: tab ?? document.tab }),
  };
}

/** A method that the page handed over to is not the user's choice. */
export function applyRemedy(remedy: Remedy): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const options: Options = { ...document.options, ...Object.fromEntries(remedy.options) };
    const methodChosen = document.methodChosen && options.method === document.options.method;
    return { ...rerun(document, options), methodChosen, step: null };
  };
  return { name: "follow the advice", restarts: true, apply };
}

/** A link or a lesson may pair a distance matrix with a method that takes none. */
export function suitToDistances(): Edit {
  return {
    apply: ({ options }) =>
      same(forDistances(options), options) ? {} : { options: forDistances(options), changes: [] },
  };
}

const NAMES = {
  rows: "add rows",
  place: "place a centre or sphere",
  remove: "remove a centre or sphere",
  resize: "resize a sphere",
  cut: "cut the tree",
  move: "move a cluster",
};

/** The run plays on from it, unless it `staysPaused`. */
export function intervene(change: Change, merge?: unknown, staysPaused = false): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const [changes, step] = intervened(document.changes, change);
    return { changes, step: change.action.kind === "cut" ? null : step };
  };
  return { name: NAMES[change.action.kind], merge, plays: change.action.kind !== "cut" && !staysPaused, apply };
}

/** Goes back to a run that is still on screen. */
export function returnTo({ options, changes, axes, step }: Pick<Doc, "options" | "changes" | "axes" | "step">): Edit {
  return { name: "cancel the run", apply: () => ({ options, changes, axes, step }) };
}

export function setAxes(axes: Doc["axes"]): Edit {
  return { name: "change the axes", apply: () => ({ axes }) };
}

export function setColour(colour: Doc["colour"]): Edit {
  return { name: "change the colours", apply: () => ({ colour }) };
}

/** Renames the cluster that has the name at this `index`, or adds a name. */
export function nameCluster(named: Doc["names"][number], index?: number): Edit {
  const apply = ({ names }: Doc): Partial<Doc> => ({ names: names.toSpliced(index ?? names.length, 1, named) });
  return { name: "name a cluster", apply };
}

/** The typing in one field is one step. */
export function writeReport(field: keyof ReportText, text: string): Edit {
  const apply = ({ source, reports }: Doc): Partial<Doc> => ({
    reports: [...new Map(reports).set(source.name, { ...reportOn(source, reports), [field]: text })],
  });
  return { name: "write in the report", merge: field, apply };
}

/** Leaves out the table's rows with these `origins`, and of the added rows all but those in `changes`. */
export function leaveOut(origins: number[], changes: Change[]): Edit {
  const apply = (document: Doc): Partial<Doc> => {
    const leftOut = [...(document.source.leftOut ?? []), ...origins];
    return { ...setSubset({ leftOut: leftOut.length ? leftOut : undefined }).apply(document), changes };
  };
  return { name: "leave rows out", apply };
}

/** Uses other rows of the same data. The readers' anchors stay, since they are numbered among all training rows. */
export function setSubset(
  subset: Pick<Doc["source"], "most" | "classes" | "trainingEach" | "penDrawn" | "leftOut">,
): Edit {
  const apply = ({ source, changes, options }: Doc): Partial<Doc> => ({
    // With or without the drawn digits, a place is that of another row.
    source: { ...source, ...("penDrawn" in subset && { leftOut: undefined }), ...subset },
    changes: restarted(changes),
    options: withoutPickedRows(options),
    step: null,
  });
  return { name: "change which rows are used", restarts: true, apply };
}

/** Ends a choice that the Summary tells of. */
export function end(ending: Exclude<Ending, "transforms">): Edit {
  switch (ending) {
    case "randomSample":
      return setSubset({ most: undefined });
    case "someClasses":
      return setSubset({ classes: undefined, trainingEach: undefined });
    case "leftOut":
      return setSubset({ leftOut: undefined });
    case "addedRows":
      return { name: "remove the added rows", apply: () => ({ changes: [], step: null }) };
    default:
      return {
        name: "change the settings",
        restarts: true,
        apply: (document) => ({ ...rerun(document, { ...document.options, [ending]: undefined }), step: null }),
      };
  }
}
