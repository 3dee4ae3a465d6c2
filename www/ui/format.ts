export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function percent(share: number, decimals = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** Clusters are counted from 1 wherever a person reads them. */
export function clusterName(label: number): string {
  return label < 0 ? "No cluster" : `Cluster ${label + 1}`;
}
