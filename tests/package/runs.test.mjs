import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../pkg/index.js";

const pad = await load();
const four = { values: Float64Array.of(0, 0, 0, 2, 100, 0, 100, 6), columns: 2, names: ["Ann", "<Bo>", "Cy", "Di"] };

test("centres are in the data's units, and the error in the scaled ones", () => {
  const { centres, error } = pad.cluster(four, { method: "kmeans", init: [0, 2], scale: "range" });
  assert.deepEqual([...centres.values].map(Math.round), [0, 1, 100, 3]);
  assert.ok(Math.abs(error - (2 * 1 + 2 * 9) / 36) < 1e-6);
});

test("merges are numbered as in SciPy, and edges join nodes", () => {
  assert.deepEqual([...pad.cluster(four, { method: "agglomerative", k: 1, scale: "none" }).merges], [0, 1, 2, 3, 4, 5]);
  const { centres, edges } = pad.cluster(pad.sample("moons"), { method: "som", side: 3 });
  assert.deepEqual([centres.values.length, edges.length, Math.max(...edges)], [18, 24, 8]);
});

test("a row's greatest responsibility is its cluster's", () => {
  const { labels, probabilities, count } = pad.cluster(pad.sample("iris"), { method: "mixture", k: 4 });
  assert.equal(probabilities.columns, count);
  for (const [row, label] of labels.entries()) {
    const shares = [...probabilities.values.subarray(row * count, (row + 1) * count)];
    assert.equal(shares.indexOf(Math.max(...shares)), label);
    assert.ok(Math.abs(shares.reduce((a, b) => a + b) - 1) < 1e-5);
  }
});

test("a run uses the rows' names, as text, and outlasts later runs and changes to its data", () => {
  const data = structuredClone(four);
  const run = pad.run(data, { method: "agglomerative", k: 2, linkage: "single", scale: "none" });
  data.values.fill(1);
  for (const k of [1, 2, 3, 4, 3]) pad.run(four, { method: "kmeans", k });
  assert.equal(run.at(1).sentence, "The nearest two, Ann and <Bo>, merged at height 2, leaving 3 clusters.");
  for (const figure of ["map", "tree"]) assert.match(run.svg(1, figure), /&lt;Bo&gt;/);
  assert.throws(() => run.at(3), /a whole number from 0 to 2/);
  assert.throws(() => run.svg(0, "net"), /makes no net/);
});
