// The exported script, run by scikit-learn, against the page's own clusters and their numbers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ask } from "./core.mjs";

const DIALECT = { separator: "comma", decimal: "point", encoding: "UTF-8", marked: false, hinted: false };
const RUN_ALL =
  "import os, runpy, sys\nfor folder in sys.argv[1:]:\n os.chdir(folder); sys.argv = ['']; runpy.run_path('cluster.py')";

const lastCells = (bytes) =>
  String(Buffer.from(bytes))
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(",").at(-1));
const wobble = (row, salt) => Math.sin(row * row * salt + salt);

function table(header, rows, line) {
  const text = [header, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");
  return { kind: "table", file: text, text, roles: header.split(",").map(() => "feature") };
}

const DATA = {
  wine: { kind: "sample", name: "wine" },
  penguins: { kind: "sample", name: "penguins" },
  moons: { kind: "sample", name: "moons" },
  one: table("x", 90, (row) => (row === 7 ? "NA" : 1e-3 * ((row % 3) + 0.3 * wobble(row, 1)))),
  constant: table("x,y,c", 90, (row) => [(row % 3) + wobble(row, 1), 9 * wobble(row, 2), row % 2 ? 0.3 : 0.1 + 0.2]),
  ratings: table("x,y", 200, (row) =>
    [1, 2].map((salt) => Math.round(4 + 2 * (row % 2) + 1.7 * wobble(row, salt)) / 10),
  ),
  mixed: table("x,a,b", 120, (row) => [
    (row % 3) + wobble(row, 1),
    ["oak", "elm", "fir", "ash"][row % 4],
    row % 3 ? "yes" : "no",
  ]),
};

const centre = { step: 3, action: { kind: "place", at: [40, 18, 200, 4000] } };
const added = { step: 2, action: { kind: "rows", values: [70, 30, 260, 8000, 71, 31, 262, 8100] } };
const RUNS = [
  ...["wine", "penguins", "one", "constant"].flatMap((data) =>
    ["kmeans", "agglomerative", "divisive", "mixture", "dbscan"].map((method) => [data, { method }]),
  ),
  ...["none", "range", "whiten"].flatMap((scale) =>
    ["one", "constant", "wine"].map((data) => [data, { method: "kmeans", scale }]),
  ),
  ["wine", { method: "kmeans", k: 6, restarts: 5, init: "random" }],
  ["wine", { method: "kmeans", k: 6, maxRounds: 2, without: [0, 12] }],
  ["wine", { method: "mixture", k: 4, seed: 3 }],
  ["wine", { method: "divisive", k: 7 }],
  ["moons", { method: "mixture", k: 5 }],
  ["moons", { method: "dbscan", eps: 0.3 }],
  ["penguins", { method: "kmeans" }, [centre]],
  ["penguins", { method: "kmeans" }, [added]],
  ["penguins", { method: "kmeans", scale: "none" }, [added]],
  [
    "wine",
    { method: "agglomerative", linkage: "average", distance: "manhattan" },
    [{ step: 9, action: { kind: "cut", clusters: 6 } }],
  ],
  ["constant", { method: "agglomerative", linkage: "complete", distance: "cosine", scale: "standard" }],
  ["ratings", { method: "kmeans", k: 4, scale: "none" }],
  ["ratings", { method: "dbscan", eps: 0.1, minRows: 30, scale: "none" }],
  ["mixed", { method: "kmeans", k: 5 }],
  ["mixed", { method: "agglomerative", k: 5 }],
];

function exported(data, options, changes, what) {
  return ask(DATA[data], { kind: "export", run: { options, changes, axes: { kind: "auto" } }, what, dialect: DIALECT });
}

test("the script gives the page's clusters under the page's numbers", async () => {
  const root = mkdtempSync(join(tmpdir(), "clusterpad-"));
  const folders = RUNS.map((_, index) => join(root, String(index)));
  for (const [index, [data, options, changes = []]] of RUNS.entries()) {
    mkdirSync(folders[index]);
    writeFileSync(join(folders[index], "cluster.py"), await exported(data, options, changes, "script"));
    writeFileSync(join(folders[index], "features.csv"), await exported(data, options, changes, "features"));
  }
  execFileSync(process.env.PYTHON, ["-W", "error::RuntimeWarning", "-c", RUN_ALL, ...folders]);
  for (const [index, [data, options, changes = []]] of RUNS.entries()) {
    const theirs = lastCells(readFileSync(join(folders[index], "clustered.csv")));
    assert.deepEqual(theirs, lastCells(await exported(data, options, changes, "rows")), JSON.stringify(RUNS[index]));
  }
});

test("the script has ε as it was given", async () => {
  assert.match(
    String(Buffer.from(await exported("moons", { method: "dbscan", eps: 0.3 }, [], "script"))),
    /^eps = 0\.3\nlabels/m,
  );
});

test("there is no script where scikit-learn could give other clusters", async () => {
  for (const [data, options, cause] of [
    ["ratings", { method: "agglomerative", linkage: "complete", k: 6, scale: "none" }, /tie/],
    ["wine", { method: "kmeans", space: "map" }, /t-SNE/],
    ["wine", { method: "kmeans", distance: "manhattan" }, /has nothing/],
    ["wine", { method: "xmeans" }, /has nothing/],
  ]) {
    await assert.rejects(exported(data, options, [], "script"), cause);
  }
});
