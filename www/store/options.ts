import { catalogue } from "../catalogue.ts";
import type { Entry, Setting } from "../wasm.ts";
import type { NamedSource, Options } from "./document.ts";

const PALETTE_SIZE = 16;
/** HDBSCAN's least cluster, on the samples with few rows. */
const LEAST_SIZES: Record<string, number> = { ten: 2, cars: 3, towns: 5, iris: 10, wine: 10 };

/** The options that carry over to another method: those that it also declares. */
function switched(options: Options, method: string, declared: Setting[]): Options {
  // k-means and k-medoids both have an `init`, with other choices.
  const takes = ({ accepts }: Setting, value: unknown): boolean =>
    options.method === method ||
    accepts.kind !== "choice" ||
    typeof value !== "string" ||
    accepts.choices.some(([name]) => name === value);
  const kept = Object.entries(options).filter(([name, value]) =>
    declared.some((setting) => setting.name === name && takes(setting, value)),
  );
  return { ...Object.fromEntries(kept), method };
}

export function entryOf(method: string): Entry | undefined {
  return catalogue.methods.find(({ about }) => about.name === method);
}

export function settingsOf(method: string): Setting[] {
  return [...(entryOf(method)?.about.settings ?? []), ...catalogue.sharedSettings];
}

export function hasK(method: string): boolean {
  return settingsOf(method).some(({ name }) => name === "k");
}

/** Options for `method`: the earlier ones that it shares, and sizes that suit `source`. */
export function optionsFor(method: string, earlier: Options, source: NamedSource): Options {
  const sample = catalogue.samples.find(({ name }) => source.kind === "sample" && name === source.name);
  const isPicture = source.kind === "picture" || sample?.name === "sunset";
  const k = source.kind === "alphabet" ? Math.max(1, source.symbols) : sample?.clusters;
  const sizes = isPicture ? { k: 8, maxNodes: PALETTE_SIZE, nodes: PALETTE_SIZE, side: 4 } : { k };
  // The usual minPts is half of the ten points, which would make them all one cluster.
  const byHand = sample?.name === "ten" && method === "dbscan" && { eps: 2.3, minRows: 3 };
  const ofSample = sample && { minClusterSize: LEAST_SIZES[sample.name] ?? 20 };
  const kept = Object.entries(earlier).filter(([name, value]) => value !== undefined && name !== "bounds");
  return switched(
    { ...sizes, ...ofSample, ...byHand, ...Object.fromEntries(kept), method: earlier.method },
    method,
    settingsOf(method),
  );
}

/** A distance matrix takes only the methods that need no features, and none of the settings for features. */
export function forDistances(options: Options): Options {
  const isPlain = catalogue.sharedSettings.every(({ name }) => name === "seed" || options[name] === undefined);
  if (isPlain && entryOf(options.method)?.pairwise) return options;
  const method = entryOf(options.method)?.pairwise ? options.method : "agglomerative";
  return switched(options, method, entryOf(method)?.about.settings ?? []);
}

/** For other rows, among which those that were picked by their numbers would be others. */
export function withoutPickedRows(options: Options): Options {
  const isPicked = (name: string): boolean => Array.isArray(options[name]) && !["without", "bounds"].includes(name);
  return { ...Object.fromEntries(Object.entries(options).filter(([name]) => !isPicked(name))), method: options.method };
}
