import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../pkg/index.js";

const pad = await load();

test("clusters and scores a sample", () => {
  const wine = pad.sample("wine");
  const { labels, count } = pad.cluster(wine, { method: "kmeans", k: 3, restarts: 10 });
  assert.equal(count, 3);
  assert.ok(pad.score(labels, wine.classes).ari > 0.89);
});

test("bad input throws a plain Error that names the cause, and the module goes on", () => {
  const data = { values: Float32Array.of(1, 2, 3, 4), columns: 2 };
  for (const [call, words] of [
    [() => pad.cluster(data, { method: "kmeans", k: "2" }), /is “2”, but must be a whole number/],
    [() => pad.cluster(data), /options/],
    [() => pad.cluster(undefined, { method: "kmeans" }), /data\.values/],
    [() => pad.cluster({ values: [[1, 2]], columns: 2 }, { method: "kmeans" }), /data\.values/],
    [() => pad.cluster({ ...data, columns: 3 }, { method: "kmeans" }), /4 values do not fill rows of 3 columns/],
    [() => pad.cluster({ values: new Float32Array(), columns: 2 }, { method: "kmeans" }), /no rows/],
    [() => pad.score([0, 1], ["a"]), /2 labels and 1 class/],
    [() => pad.sample("mnist"), /“mnist”/],
    [() => pad.reader("runes"), /“runes”/],
    [() => pad.reader("digits").read([[[0, Number.NaN]]]), /finite/],
    [() => pad.reader("digits").read("7"), /strokes/],
  ]) {
    assert.throws(call, (error) => error.constructor === Error && words.test(error.message), String(call));
  }
  assert.equal(pad.cluster(data, { method: "kmeans", k: 2, seed: undefined }).count, 2);
});

const read = (text, options) => pad.readTable(Buffer.from(text), "table", options);

test("a table's reasons, categories, distances and names reach the methods", () => {
  const table = read("x,y,fee,class\n1,9,3,a\n2,8,3,a\n9,1,3,b\n8,-1,3,b\n", { missing: [-1], transpose: undefined });
  assert.equal(table.columns[2].reason, "the same in every row");
  assert.match(pad.cluster(pad.toData(table), { method: "kmeans", k: 2 }).notes[0], /1 missing value .* in “y”/);
  const model = pad.train(pad.toData(table), { method: "knn", k: 1 });
  assert.deepEqual(model.predict(pad.toData(read("y,x\n9,2\n1,2\n8,2"))).labels, ["a", "a", "a"]);
  assert.deepEqual(model.predict(pad.toData(read("y,x\n9,1\n1,9"))).labels, ["a", "b"]);
  const matrix = pad.toData(read("n,C,B,A\nA,4,3,0\nB,5,0,3\nC,0,5,4"));
  assert.deepEqual([...matrix.values], [0, 3, 4, 3, 0, 5, 4, 5, 0]);
  assert.deepEqual([...pad.cluster(matrix, { method: "agglomerative", linkage: "complete" }).heights], [3, 5]);
});

test("models that together outgrow the core's memory all go on predicting", () => {
  const rows = 4000;
  const values = Float32Array.from({ length: rows * 400 }, (_, cell) => (Math.floor(cell / 400) % 2) + (cell % 7) / 70);
  const data = { values, columns: 400, classes: Array.from({ length: rows }, (_, row) => `${row % 2}`) };
  const query = { values: values.slice(0, 800), columns: 400 };
  const models = Array.from({ length: 170 }, () => pad.train(data, { method: "knn", k: 1 }));
  values.fill(0);
  for (const model of [models[0], models.at(-1)]) assert.deepEqual(model.predict(query).labels, ["0", "1"]);
});

test("on a t-SNE map of many rows, each lies beside one of its own group", () => {
  const rows = 10_100;
  const values = Float64Array.from(
    { length: 3 * rows },
    (_, cell) => Math.sin(cell * cell) + 9 * (Math.floor(cell / 3) % 5),
  );
  const map = pad.map({ values, columns: 3 }, { method: "tsne", perplexity: 10 }).values;
  for (let row = 0; row < rows; row += 101) {
    const gap = (other) =>
      other === row ? 1e9 : Math.hypot(map[2 * row] - map[2 * other], map[2 * row + 1] - map[2 * other + 1]);
    const gaps = Array.from({ length: rows }, (_, other) => gap(other));
    assert.equal(gaps.indexOf(Math.min(...gaps)) % 5, row % 5);
  }
});
