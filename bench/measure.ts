export type Work = () => unknown;

const ENOUGH_MS = 600;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** The median time in ms, over as many runs as fit in a moment. Work that takes seconds runs once. */
export function timed(work: Work): number {
  const times: number[] = [];
  for (let total = 0; total < ENOUGH_MS || (times.length < 3 && total < 4 * ENOUGH_MS); total += times.at(-1) ?? 0) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** The same for a peer, which OURS=1 skips. */
export function timedPeer(work: Work): number {
  return process.env.OURS ? 0 : timed(work);
}

export function figure(value: number): string {
  return value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(value >= 1 ? 3 : 2);
}

export function heading(title: string): void {
  console.log(`\n### ${title}\n\n| Work | Input | Clusterpad, ms | Peers, ms (times as long) |\n|---|---|--:|---|`);
}

/** Prints one row of the table. `peers` are their times in ms. */
export function compare(work: string, input: string, ours: Work, peers: Record<string, number | undefined> = {}): void {
  const time = timed(ours);
  const others = Object.entries(peers).flatMap(([name, peer]) =>
    peer ? [`${name} ${figure(peer)} (${(peer / time).toFixed(1)}×)`] : [],
  );
  console.log(`| ${work} | ${input} | ${figure(time)} | ${others.join("; ")} |`);
}
