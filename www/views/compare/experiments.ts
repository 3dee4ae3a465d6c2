// The published experiments and our own recipes. `npm run experiments` prints the same table.

export interface Experiment {
  id: string;
  sample: "letters" | "digits" | "cubes";
  label: string;
  options: { method: string } & Record<string, unknown>;
  /** What the source reports. */
  published: string;
  /** The thesis's groups of classes judged alike. */
  alike?: string;
}

export const SEEDS = [1, 2, 3, 4, 5];

/** The thesis used WEKA, which makes one random start and scales every column from 0 to 1. */
function thesis(
  id: string,
  label: string,
  published: string,
  options: Experiment["options"],
  alike?: string,
): Experiment {
  return {
    id,
    sample: id.startsWith("B") ? "letters" : "digits",
    label,
    published,
    options: { ...options, scale: "range" },
    alike,
  };
}

const kmeans = (k: number, distance: string): Experiment["options"] => ({
  method: "kmeans",
  init: "random",
  k,
  distance,
});
const tree = (k: number, linkage: string, distance: string): Experiment["options"] => ({
  method: "agglomerative",
  k,
  linkage,
  distance,
});
const xmeans = (minK: number, maxK: number, distance: string): Experiment["options"] => ({
  method: "xmeans",
  keep: "all",
  minK,
  maxK,
  distance,
});

export const THESIS: Experiment[] = [
  thesis(
    "B1",
    "k-means, Euclidean",
    "2.423",
    kmeans(26, "euclidean"),
    "BEGSXZ CKUX VY BDGIKOQRX UW FPT CESZ TVY FPTVY BDEIJLRSZ BDGOQRU CQ IMNOQ CGU BDEHKLQRS FPST HMNU IJ",
  ),
  thesis(
    "B2",
    "k-means, cosine",
    "2.153",
    kmeans(26, "cosine"),
    "BEQSXY SXZ TVY MNW BDEIJSZ IL FTVY CEMW HMNOQ BDGKOQRX NVW BDEIJRSXZ BDGOQR CKU BCEGSXZ HN FTUVY",
  ),
  thesis(
    "B3",
    "k-means, Manhattan",
    "1.961",
    kmeans(26, "manhattan"),
    "BSXZ CDGKOQR DN BDRTVWY IJT BDR IL CU CKU MW FPTY FPTVWY EKSZ GW BCDEGOQRSXZ BCEGKQRXZ HMNU AL",
  ),
  thesis("B4", "Single linkage", "out of memory", tree(26, "single", "euclidean")),
  thesis(
    "B5",
    "X-means, 10 to 40",
    "2.35",
    xmeans(10, 40, "euclidean"),
    "BCEGHKOQSXZ AJ CKUVXY BCDEGKOQRSX FPT BDHKLNRSXZ CELZ DOPR HMNU HMN BDEKRSZ IJL BGKR BGQSXZ MW NUVW ITVY FNTUVWY",
  ),
  thesis(
    "B6",
    "X-means, 24 to 28",
    "1.964",
    xmeans(24, 28, "euclidean"),
    "TVY BDGOQRTVWY BR CEGQ CU AJ IJL KUX BDRSZ HMNU FTVY IJ FP NVW SXZ BDHKRSZ MW BGKOQRX MNW BCEGOQXZ FP",
  ),
  thesis("S1", "k-means, Euclidean", "6.0", kmeans(10, "euclidean"), "18 3589 158 79"),
  thesis("S2", "k-means, cosine", "6.4", kmeans(10, "cosine"), "12 3589 19 18"),
  thesis("S3", "k-means, Manhattan", "7.3", kmeans(10, "manhattan"), "19 359 12 18"),
  thesis("S4", "Complete linkage, Euclidean", "4.0", tree(10, "complete", "euclidean"), "139 1239 359 148 78 258"),
  thesis("S5", "Complete linkage, Manhattan", "3.9", tree(10, "complete", "manhattan"), "59 57 149 239 1258 14"),
  thesis("S6", "X-means, 6 to 12, Euclidean", "5.916", xmeans(6, 12, "euclidean"), "589 18 19"),
  thesis("S7", "X-means, 6 to 12, Manhattan", "6.166", xmeans(6, 12, "manhattan"), "589 18 39"),
];

export const CUBES: Experiment = {
  id: "Cubes",
  sample: "cubes",
  label: "Growing gas, 23 nodes, 12,504 signals",
  published: "10 clusters",
  options: { method: "growing-gas", split: "components", maxNodes: 23, signals: 12504 },
};

/** No run sees a class, though the settings were chosen by their scores. */
export const RECIPES: Experiment[] = [
  {
    id: "Digits",
    sample: "digits",
    label: "Ward on a tight t-SNE map",
    published: "7.3",
    options: { method: "agglomerative", k: 10, space: "map", perplexity: 10, tightness: 2 },
  },
  {
    id: "Letters",
    sample: "letters",
    label: "k-means on whitened columns",
    published: "2.423",
    options: { method: "kmeans", k: 26, scale: "whiten", restarts: 10 },
  },
];
