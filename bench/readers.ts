import type { Data, TrainOptions } from "../pkg/index.js";
import { generated, type Input, nested, pad, rowCount, sample } from "./inputs.ts";
import { compare, heading, timedPeer } from "./measure.ts";
import { npmPeer, python, type Timing } from "./peers.ts";

interface Libsvm {
  new (options: object): { train(rows: number[][], classes: number[]): void; predict(rows: number[][]): number[] };
}

function parts(data: Input): [training: Data, test: Data] {
  const split = { digits: 3823, letters: 16_000 }[data.name] ?? Math.floor(rowCount(data) * 0.8);
  const part = (from: number, to = rowCount(data)): Data => ({
    values: data.values.slice(from * data.columns, to * data.columns),
    columns: data.columns,
    classes: data.classes.slice(from, to),
  });
  return [part(0, split), part(split)];
}

function time(data: Input, options: TrainOptions, peers: Record<string, Timing> = {}): void {
  const [training, test] = parts(data);
  const model = pad.train(training, options);
  const right =
    model.predict(test).labels.filter((label, row) => label === test.classes?.[row]).length / rowCount(test);
  const accuracy = [right, peers["scikit-learn"]?.quality]
    .flatMap((share) => (share ? [`${(100 * share).toFixed(1)}%`] : []))
    .join(" against ");
  const each = (key: keyof Timing): Record<string, number | undefined> =>
    Object.fromEntries(Object.entries(peers).map(([name, timing]) => [name, timing[key]]));
  compare(`${options.method}, train`, data.name, () => pad.train(training, options), each("ms"));
  compare(`${options.method}, predict (${accuracy})`, data.name, () => model.predict(test), each("predict"));
}

function libsvm(data: Input, gamma: number): Timing {
  const Svm = npmPeer<Libsvm>("libsvm-js", "0.2", "asm");
  const [training, test] = parts(data);
  const [machine, rows, queries] = [new Svm({ cost: 10, gamma, quiet: true }), nested(training), nested(test)];
  return {
    ms: timedPeer(() => machine.train(rows, training.classes?.map(Number) ?? [])),
    predict: timedPeer(() => machine.predict(queries)),
  };
}

export function readers(): void {
  heading("Readers");
  const [small, digits, letters] = [generated("clustered", 150, 4, 3), sample("digits"), sample("letters")];
  const sklearn = (task: string, data: Input, options: object): Timing =>
    python(task, data, { ...options, classes: data.classes, split: rowCount(parts(data)[0]) });
  for (const [data, gamma] of [
    [small, 0.1],
    [digits, 0.001],
    [letters, 0.03],
    [generated("clustered", 2000, 784, 10), 0.001],
  ] as const) {
    const peers = {
      "scikit-learn": sklearn("svm", data, { C: 10, gamma }),
      ...(data === digits && { "libsvm-js": libsvm(data, gamma) }),
    };
    time(data, { method: "svm", c: 10, gamma, scale: "none" }, peers);
  }
  for (const data of [digits, letters, generated("clustered", 1e6, 2, 8)]) {
    time(data, { method: "knn", k: 3, scale: "none" }, { "scikit-learn": sklearn("knn", data, { n_neighbors: 3 }) });
  }
  for (const data of [digits, letters]) {
    time(
      data,
      { method: "mlp" },
      { "scikit-learn": sklearn("mlp", data, { hidden_layer_sizes: [128], random_state: 1 }) },
    );
    for (const method of ["clusters", "som", "compression", "sequential"] as const) time(data, { method });
  }
  const reader = pad.reader("capitals");
  compare("pad", "a drawing", () =>
    reader.read([
      [
        [0, 90],
        [40, 0],
        [80, 90],
      ],
      [
        [15, 60],
        [65, 60],
      ],
    ]),
  );
}
