// Growing neural gas as one would write it with typed arrays, to time ours against.
import type { Data } from "../pkg/index.js";

/** Returns each row's nearest node. The settings are our defaults; nodes without edges are left in place. */
export function plainGas({ values, columns }: Data, maxNodes: number, signals: number): Int32Array {
  const rows = values.length / columns;
  const nodes = new Float32Array(maxNodes * columns);
  const errors = new Float64Array(maxNodes);
  const ages = new Int32Array(maxNodes * maxNodes).fill(-1);
  let [count, first, second, least] = [2, 0, 0, 0];
  nodes.set(values.subarray(0, 2 * columns));

  const findNearest = (row: number): void => {
    let next = Number.POSITIVE_INFINITY;
    least = next;
    for (let node = 0; node < count; node++) {
      let cost = 0;
      for (let column = 0; column < columns; column++) {
        const difference = (values[row * columns + column] as number) - (nodes[node * columns + column] as number);
        cost += difference * difference;
      }
      if (cost < least) {
        second = first;
        next = least;
        first = node;
        least = cost;
      } else if (cost < next) {
        second = node;
        next = cost;
      }
    }
  };
  const pull = (node: number, towards: Data["values"], row: number, rate: number): void => {
    for (let column = 0; column < columns; column++) {
      const value = nodes[node * columns + column] as number;
      nodes[node * columns + column] = value + rate * ((towards[row * columns + column] as number) - value);
    }
  };
  const setAge = (a: number, b: number, age: number): void => {
    ages[a * maxNodes + b] = age;
    ages[b * maxNodes + a] = age;
  };
  const worstOf = (counts: (node: number) => boolean): number => {
    let worst = -1;
    for (let node = 0; node < count; node++)
      if (counts(node) && (worst < 0 || (errors[node] as number) > (errors[worst] as number))) worst = node;
    return Math.max(worst, 0);
  };

  for (let signal = 1; signal <= signals; signal++) {
    const row = Math.floor(Math.random() * rows);
    findNearest(row);
    errors[first] = (errors[first] as number) + least;
    pull(first, values, row, 0.1);
    for (let node = 0; node < count; node++) {
      errors[node] = (errors[node] as number) * 0.9995;
      const age = ages[first * maxNodes + node] as number;
      if (age < 0) continue;
      pull(node, values, row, 0.003);
      setAge(first, node, age < 50 ? age + 1 : -1);
    }
    setAge(first, second, 0);
    if (signal % 100 === 0 && count < maxNodes) {
      const worst = worstOf(() => true);
      const partner = worstOf((node) => (ages[worst * maxNodes + node] as number) >= 0);
      nodes.copyWithin(count * columns, worst * columns, (worst + 1) * columns);
      pull(count, nodes, partner, 0.5);
      setAge(worst, partner, -1);
      for (const old of [worst, partner]) {
        setAge(old, count, 0);
        errors[old] = (errors[old] as number) / 2;
      }
      errors[count++] = errors[worst] as number;
    }
  }
  return new Int32Array(rows).map((_, row) => {
    findNearest(row);
    return first;
  });
}
