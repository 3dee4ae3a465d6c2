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
