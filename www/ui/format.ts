export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function percent(share: number, decimals = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** With no minus sign before 0. */
export function hundredths(value: number): string {
  return value.toFixed(2).replace(/^-(?=0.00)/, "");
}

/** Clusters are counted from 1 wherever a person reads them. */
export function clusterName(label: number, given?: string): string {
  if (given) return given;
  return label < 0 ? "No cluster" : `Cluster ${label + 1}`;
}

/** A title as the name of a file, up to any colon or bracket. */
export function fileName(title: string): string {
  const words = title
    .split(/[:(]/)[0]
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.slice(0, 10).join("-") ?? "clusterpad";
}
