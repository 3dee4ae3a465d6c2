// What one figure can be given: its controls, and the attributes of <cluster-pad>.
import * as v from "valibot";
import { freshFor } from "../store/actions/data.ts";
import { LANDING, type NamedSource, Shared, same } from "../store/document.ts";
import { entryOf, settingsOf } from "../store/options.ts";

/** More would leave the smallest figure no room for its map. */
export const MOST_CONTROLS = 4;

const OTHER_CONTROLS = [
  { name: "timeline", label: "Play and step" },
  { name: "method", label: "Method" },
  { name: "tools", label: "Map tools" },
  { name: "pad", label: "Drawing pad" },
];

/** Those that Share offers. An attribute may name any other setting too. */
export function controlsOf(method: string, hasGlyphs?: boolean): { name: string; label: string }[] {
  const isUseful = ({ name }: { name: string }): boolean => ["distance", "scale", "seed"].includes(name);
  const main = entryOf(method)?.about.settings.filter(({ main }) => main) ?? [];
  const others = OTHER_CONTROLS.filter(({ name }) => name !== "pad" || hasGlyphs);
  return [...main, ...others, ...settingsOf(method).filter(isUseful)];
}

/** HTML ignores the case of attributes, so `minRows` is also `minrows` and `min-rows`. */
function spelt(name: string): string {
  return name.toLowerCase().replaceAll("-", "");
}

function valueIn(text: string): unknown {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  return parsed.success ? parsed.output : text;
}

/** The state that an element's `attributes` ask for, on its `own` data or else the sample that they name. */
export function stateOf(attributes: Record<string, string>, own?: NamedSource, areDistances = false): Shared {
  const given = new Map(Object.entries(attributes).map(([name, value]) => [spelt(name), value]));
  const [name, method] = [given.get("data") ?? "blobs", given.get("method")];
  const source = own ?? (name === LANDING.source.name ? LANDING.source : { kind: "sample", name });
  const start = method ? { ...LANDING, options: { method }, methodChosen: true } : LANDING;
  const { options = LANDING.options, alphabet } = freshFor(start, source, areDistances);
  const settings = settingsOf(options.method).flatMap(({ name }) => {
    const text = given.get(spelt(name));
    return text === undefined ? [] : [[name, valueIn(text)]];
  });
  const known = [...OTHER_CONTROLS, ...settingsOf(options.method)].map(({ name }) => name);
  const controls = (given.get("controls")?.match(/[^\s,]+/g) ?? []).map((word) => {
    const control = known.find((own) => spelt(own) === spelt(word));
    if (!control) throw new Error(`There is no control “${word}”. For this method there are: ${known.join(", ")}.`);
    return control;
  });
  if (controls.length > MOST_CONTROLS) throw new Error(`A figure has at most ${MOST_CONTROLS} controls.`);
  const state = v.safeParse(Shared, {
    source,
    alphabet,
    options: { ...options, ...Object.fromEntries(settings) },
    step: valueIn(given.get("step") ?? "null"),
    tab: given.get("figure"),
    colour: given.get("colour"),
    figure: { controls },
  });
  if (state.success) return state.output;
  const field = v.getDotPath(state.issues[0])?.replace("tab", "figure").replace("options.", "");
  throw new Error(`The attribute “${field}” has a wrong value.`);
}

/** Attributes that a person can read and change, if they say all that the figure shows. */
export function attributesOf(state: Shared, plays = false): Record<string, string> | undefined {
  const { source, options, step, tab, colour, figure } = state;
  const text = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  const { method, ...settings } = options;
  const all = {
    data: source.name,
    method,
    ...settings,
    controls: figure?.controls.join(" ") || undefined,
    figure: tab === "tree" || tab === "net" ? tab : undefined,
    step: step ?? undefined,
    colour: colour === "cluster" || colour === "class" ? colour : undefined,
    play: plays ? "" : undefined,
  };
  const attributes = Object.fromEntries(
    Object.entries(all)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`), text(value)]),
  );
  const shown = ({ source, options, changes, axes, colour, names, strokes, cells, alphabet }: Shared): unknown[] => [
    [source, options, changes, axes, colour, names, strokes, cells],
    figure?.controls.includes("pad") && alphabet,
  ];
  return same(shown(stateOf(attributes)), shown(state)) ? attributes : undefined;
}
