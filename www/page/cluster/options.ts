import type { Source } from "../../engine/source.ts";
import type { Entry, Setting } from "../../wasm.ts";
import { switched } from "../parts/settings.tsx";
import { catalogue } from "../services.ts";
import { LANDING, type Options } from "../state.ts";

const PALETTE_SIZE = 16;

/** The method that the page itself put there last. Any other is the visitor's or a lecturer's choice, and stays. */
let picked: string | undefined = LANDING.options.method;

export function pickedByPage(method: string | undefined): void {
  picked = method;
}

export function isChosen(method: string): boolean {
  return method !== picked;
}

export function entryOf(method: string): Entry | undefined {
  return catalogue.methods.find(({ about }) => about.name === method);
}

export function settingsOf(method: string): Setting[] {
  return [...(entryOf(method)?.about.settings ?? []), ...catalogue.sharedSettings];
}

/** Options for `method`: the earlier ones that it shares, and sizes that suit `source`. */
export function optionsFor(method: string, earlier: Options, source: Source): Options {
  const sample = catalogue.samples.find(({ name }) => source.kind === "sample" && name === source.name);
  const isPicture = source.kind === "picture" || sample?.name === "sunset";
  const sizes = isPicture ? { k: 8, maxNodes: PALETTE_SIZE, nodes: PALETTE_SIZE, side: 4 } : { k: sample?.clusters };
  const kept = Object.entries(earlier).filter(([name, value]) => value !== undefined && name !== "bounds");
  return switched({ ...sizes, ...Object.fromEntries(kept), method }, method, settingsOf(method));
}

/** A distance matrix takes only the methods that need no features, and none of the settings for features. */
export function forDistances(options: Options): Options {
  const isPlain = catalogue.sharedSettings.every(({ name }) => name === "seed" || options[name] === undefined);
  if (isPlain && entryOf(options.method)?.pairwise) return options;
  const method = entryOf(options.method)?.pairwise ? options.method : "agglomerative";
  return switched(options, method, entryOf(method)?.about.settings ?? []);
}
