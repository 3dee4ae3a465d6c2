import type { ClusterOptions, MapOptions, SampleName, TrainOptions } from "../../build/options.js";

/** Rows of numbers, one after another. NaN marks a missing value. */
export interface Data {
  values: Float32Array | Float64Array;
  columns: number;
  /** Each row's true class. Clustering and predicting ignore it. */
  classes?: string[];
  /** The rows' names, which a run's sentences and figures use. */
  names?: string[];
  /** The columns' names, by which `predict` matches them. */
  features?: string[];
  /** The columns of categories. From `first` on, each has a feature of 0 and 1 for each value, or for the second of two. */
  categories?: { name: string; values: string[]; first: number }[];
  /** The names and values of columns that were left out as constant, which `predict` may still need. */
  constants?: [name: string, value: string][];
  /** Whether the values are a square matrix of the distances between the rows. */
  distances?: boolean;
}

export interface Clustering {
  /** Each row's cluster, from 0 to `count − 1`; −1 is no cluster. */
  labels: Int32Array;
  /** The number of clusters that hold a row. */
  count: number;
  /** What was done about missing values, and the like. */
  notes: string[];
  /** From `agglomerative`: the heights of all n − 1 merges, in rising order. */
  heights?: Float64Array;
  /** From `agglomerative`: the two clusters of each of those merges, the smaller number first. Merge i makes cluster n + i. */
  merges?: Int32Array;
  /** Each cluster's centre, or each node of a network, in the data's units. */
  centres?: Data;
  /** From `kmedoids`: the row that is each cluster's medoid. */
  medoids?: Int32Array;
  /** What the method lowers, summed over the scaled rows: the SSE, the distances to the medoids, or a mixture's negative log-likelihood. */
  error?: number;
  /** From a network: pairs of nodes that are joined, as rows of `centres`. */
  edges?: Int32Array;
  /** From `mixture`: each row's responsibilities, with a column for each cluster. */
  probabilities?: Data;
  /** From `auto`, if it finds groups: the winner's options. With the same `distance`, `seed` and so on, they repeat it. */
  chosen?: ClusterOptions;
}

export interface PrincipalComponents extends Data {
  /** Each component's share of all variance. */
  explained: Float64Array;
  /** The components as unit vectors: a row for each feature, and a column for each component. */
  loadings: Data;
}

export interface Run {
  /** The last step. The first is 0. */
  steps: number;
  /** The clusters at a step, and what that step did. */
  at(step: number): Clustering & { sentence: string };
  /** A step's picture. The tree is that of a hierarchical method or HDBSCAN, and the net that of a gas or a Kohonen map. */
  svg(step: number, figure?: "map" | "tree" | "net"): string;
}

export interface Scores {
  eval12: number;
  purity: number;
  ari: number;
  nmi: number;
}

export interface Model {
  /** `measurements`, from `sequential`, is how many features each decision took. */
  predict(data: Data): { labels: string[]; measurements?: Int32Array };
  /** What you should know about the training rows. */
  notes: string[];
}

export interface Column {
  name: string;
  kind: "number" | "text";
  /** The columns of a distance matrix have the role "distance". */
  role: "feature" | "class" | "name" | "ignored" | "distance";
  /** Why it was given that role. */
  reason?: string;
  /** Whether the file declares its categories, so that "Yes" and "yes" are two. */
  caseMatters?: boolean;
  /** Missing values are NaN or null. */
  values: Float64Array | (string | null)[];
}

export interface Table {
  rows: number;
  /** In the file's order. */
  columns: Column[];
  /** What was left out, skipped or read as missing. */
  notes: string[];
  /** A workbook's sheets, or a zip archive's files. */
  sheets: string[];
}

/** All that is left out is found from the file. */
export interface TableOptions {
  separator?: "comma" | "semicolon" | "tab" | "bar" | "spaces" | "gaps" | "none";
  decimal?: "point" | "comma";
  /** Such as "windows-1251". */
  encoding?: string;
  /** The header's line, counted from 1; 0 for none. */
  header?: number;
  /** A workbook's sheet, or a zip archive's file. */
  sheet?: string;
  /** Makes the file's columns the rows. */
  transpose?: boolean;
  /** Codes or words that mean a missing value, besides those that are found. */
  missing?: (string | number)[];
  /** Whether the table is a distance matrix. */
  distances?: boolean;
  /** Keeps totals, units and notes as rows. */
  keepLines?: boolean;
  /** For each column in turn, what it holds and all of its codes for a missing value. */
  columns?: { kind?: "number" | "text"; missing?: string[] }[];
}

/** Points in any unit, y downwards. */
export type Strokes = [x: number, y: number][][];

export interface Reader {
  /** Characters side by side, such as 42, give a label of several. It is null when the reader is unsure or there is no ink. */
  read(strokes: Strokes): { label: string | null };
  /** One character as the cells that are set on an 8×8 grid. A cell is 8 × row + column, from 0 to 63. */
  readCells(cells: number[]): { label: string | null };
}

/** Bad input throws a plain `Error` that names the cause, and leaves the module usable. */
export interface Clusterpad {
  sample(name: SampleName): Data;
  /** Reads delimited text, xlsx, xls, ods, ARFF, Orange's tab or JSON, also in gz or zip. The name is used only in messages. */
  readTable(bytes: Uint8Array | ArrayBuffer, fileName?: string, options?: TableOptions): Table;
  /** A table's features and classes, by the roles that its columns have now. */
  toData(table: Pick<Table, "columns">, options?: { missing?: "mean" | "median" | "dropRows" | "dropColumns" }): Data;
  cluster(data: Data, options: ClusterOptions): Clustering;
  /** The same, step by step. */
  run(data: Data, options: ClusterOptions): Run;
  score(labels: ArrayLike<number>, classes: string[]): Scores;
  /** The mean silhouette, from −1 to 1. */
  silhouette(
    data: Data,
    labels: ArrayLike<number>,
    options?: Pick<MapOptions, "distance" | "scale" | "without">,
  ): number;
  /** The rows' places on a map: two columns, or for PCA as many as `components`. */
  map(data: Data, options: MapOptions & { method: "pca" }): PrincipalComponents;
  map(data: Data, options: MapOptions): Data;
  train(data: Data, options: TrainOptions): Model;
  reader(alphabet: "digits" | "capitals"): Reader;
}

/** Starts the WebAssembly core. It is inside this module, so nothing is fetched. */
export function load(): Promise<Clusterpad>;
