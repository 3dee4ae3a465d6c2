import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../pkg/index.js";
import { strokesOf } from "./characters.mjs";

const pad = await load();
const read = (alphabet, ...strokes) => pad.reader(alphabet).read(strokesOf(...strokes)).label;

test("characters side by side are split, but not the strokes of one", () => {
  assert.equal(read("digits", "35,0 2,62 52,60", "40,20 41,100", "72,20 90,0 114,12 108,45 70,98 122,97"), "42");
  assert.equal(read("digits", "0,0 1,100", "30,0 80,2 52,100"), "17");
  assert.equal(read("digits", "5,0 0,55 38,55", "44,0 45,100"), "4");
  assert.equal(read("capitals", "0,0 0,100", "60,0 5,52 65,100"), "K");
  assert.equal(read("capitals", "0,0 0,100", "60,0 60,100", "0,50 60,50", "100,0 100,100"), "HI");
});

test("a scribble and a dot are no characters", () => {
  for (const alphabet of ["digits", "capitals"]) {
    assert.equal(
      read(alphabet, "10,10 90,40 15,35 80,5 60,90 20,5 5,80 95,70 30,20 40,95 85,20 10,60 70,60 35,75"),
      null,
    );
    assert.equal(read(alphabet, "5,5"), null);
  }
});

test("a trained model predicts names, and a sequential test counts its measurements", () => {
  const iris = pad.sample("iris");
  const model = pad.train(iris, { method: "sequential" });
  const { labels, measurements } = model.predict({ values: iris.values.slice(0, 8), columns: 4 });
  assert.deepEqual(labels, ["setosa", "setosa"]);
  assert.ok(measurements.every((count) => count >= 1 && count < 4));
  assert.throws(
    () => model.predict({ values: new Float32Array(3), columns: 3 }),
    /3 columns, but the reader was trained on 4/,
  );
  assert.throws(() => pad.train({ ...iris, classes: ["a"] }, { method: "knn" }), /1 class for 150 rows/);
});
