// The syllabus's methods against scikit-learn, SciPy and the kmedoids package, on seeded data.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { load } from "../../pkg/index.js";

const pad = await load();
let state = 7;
function normal() {
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

const cases = [
  [150, 3, 5],
  [400, 4, 4],
  [300, 8, 3],
].map(([rows, columns, gap]) => {
  const value = (_, cell) => {
    const [group, column] = [Math.floor(cell / columns) % 3, cell % columns];
    return (column + 1) * (normal() + gap * (column % 3 === group));
  };
  return { values: Array.from({ length: rows * columns }, value), columns };
});
const expected = JSON.parse(
  execFileSync(process.env.PYTHON, ["-W", "ignore", "tests/package/references.py"], { input: JSON.stringify(cases) }),
);

function assertClose(found, wanted, tolerance = 1e-4) {
  assert.equal(found.length, wanted.length);
  const worst = Math.max(...wanted.map((value, index) => Math.abs(found[index] - value)));
  assert.ok(worst < tolerance, `off by ${worst}`);
}

function eachCase(title, check) {
  test(title, () => {
    for (const [index, data] of cases.entries()) check(data, expected[index]);
  });
}

const agreement = (found, labels) => pad.score(found.labels, labels.map(String)).ari;

eachCase("k-medoids ends where FasterPAM does from the same start", (data, { pam }) => {
  const found = pad.cluster(data, { method: "kmedoids", init: [0, 1, 2, 3] });
  assertClose([found.error / pam], [1], 1e-6);
  const first = found.medoids[0] * data.columns;
  assert.deepEqual([...found.centres.values.slice(0, data.columns)], data.values.slice(first, first + data.columns));
});

// A row that bridges two clusters ties with both, and either may take it.
eachCase("HDBSCAN gives scikit-learn's clusters, but for a bridging row", (data, { hdbscan }) => {
  const found = pad.cluster(data, { method: "hdbscan", minClusterSize: 12, minRows: 4 });
  assert.equal(found.count, Math.max(...hdbscan) + 1);
  assert.ok(agreement(found, hdbscan) > 0.98);
});

eachCase("spectral clustering agrees with scikit-learn's", (data, { spectral }) => {
  assert.ok(agreement(pad.cluster(data, { method: "spectral", k: 3 }), spectral) > 0.98);
});

eachCase("correlation distance gives SciPy's heights", (data, { correlation }) => {
  assertClose(
    pad.cluster(data, { method: "agglomerative", linkage: "average", distance: "correlation" }).heights,
    correlation,
  );
});

eachCase("PCA gives scikit-learn's shares and loadings, and can be clustered on", (data, reference) => {
  const { explained, loadings, columns } = pad.map(data, { method: "pca", components: 3 });
  assert.deepEqual([columns, loadings.columns], [3, 3]);
  assertClose(explained, reference.explained);
  assertClose(loadings.values.map(Math.abs), reference.loadings, 1e-3);
  assertClose(pad.cluster(data, { method: "agglomerative", space: "components" }).heights, reference.components, 1e-3);
});

eachCase("MDS is Torgerson's", (data, { mds }) => {
  assertClose(pad.map(data, { method: "mds", distance: "manhattan" }).values.map(Math.abs), mds, 2e-3);
});

test("Gower distance skips what a pair does not share, and rows keep their names", () => {
  const text = "who,age,town,member\nAnn,20,Lund,yes\nBo,30,Oslo,yes\nCy,,Oslo,no\nDi,60,Pori,no";
  const { columns } = pad.readTable(new TextEncoder().encode(text));
  const table = { columns: columns.map((column, index) => ({ ...column, role: index ? "feature" : "name" })) };
  const found = pad.cluster(pad.toData(table), { method: "agglomerative", linkage: "single", distance: "gower" });
  // Ann–Bo is (10/40 + 1 + 0)/3, Bo–Cy (0 + 1)/2, and Cy–Di (1 + 0)/2.
  assertClose(found.heights, [1.25 / 3, 0.5, 0.5], 1e-6);
  assert.match(found.notes[0], /Gower distance skips 1 missing value, in “age”/);
  assert.deepEqual(pad.toData(table, { missing: "dropRows" }).names, ["Ann", "Bo", "Di"]);
});
