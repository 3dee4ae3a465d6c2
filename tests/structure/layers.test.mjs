// Each folder uses only those in earlier layers, so there can be no circle. docs/architecture.md shows the same order.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const RUST = [
  "words order pace random quantile union_find exhibit",
  "error formula graph",
  "settings",
  "distance",
  "data glyph",
  "table map score",
  "cluster",
  "classify",
  "pad",
  "samples figure",
  "session",
  "wasm",
];
const PAGE = [
  "wasm lessons index",
  "bytes catalogue",
  "core engine",
  "store ui",
  "store/actions",
  "workspace",
  "views/common",
  "views/data views/pad",
  "views/table views/how-many",
  "views/report",
  "views/cluster views/read views/compare course/lessons",
  "views/export course/editor course/homework element",
  "course/scorm",
  "course/share",
  "page package",
];

const filesIn = (folder, ending) => readdirSync(folder, { recursive: true }).filter((file) => ending.test(file));
const code = (path) => readFileSync(path, "utf8").replace(/^\s*\/\/.*$/gm, "");

function assertLayered(layers, uses) {
  const level = (unit) => layers.findIndex((layer) => layer.split(" ").includes(unit));
  const upwards = uses.filter(([, user, used]) => user !== used && !(level(used) >= 0 && level(used) < level(user)));
  assert.ok(uses.length > 100);
  assert.deepEqual([...new Set(upwards.map(([file, , used]) => `${file} uses ${used}`))], []);
}

test("the crate's modules are in layers", () => {
  const usesIn = (file) => {
    const text = code(join("src", file));
    // These would hide a use from this test.
    assert.doesNotMatch(text, /crate::\{|super::super/, file);
    return [...text.matchAll(/(?<!\$)\bcrate::(\w+)/g)].map(([, used]) => [file, file.split(/[/.]/)[0], used]);
  };
  assertLayered(RUST, filesIn("src", /(?<!^lib)\.rs$/).flatMap(usesIn));
});

test("the page's folders are in layers", () => {
  const unit = (file) => (dirname(file) === "." ? file.split(".")[0] : dirname(file));
  const usesIn = (file) =>
    [...code(join("www", file)).matchAll(/from "(\.[^"]+)"/g)]
      .map(([, path]) => join(dirname(file), path))
      .filter((used) => !used.startsWith("../build/"))
      .map((used) => [file, unit(file), unit(used)]);
  assertLayered(PAGE, filesIn("www", /\.tsx?$/).flatMap(usesIn));
});

test("all SIMD is in distance/", () => {
  const hasSimd = (file) => /\bwide::|\b[fiu]\d+x\d+\b/.test(code(join("src", file)));
  assert.deepEqual(filesIn("src", /^(?!distance\/).*\.rs$/).filter(hasSimd), []);
});

test("an algorithm has no sentences for the user", () => {
  const algorithms = filesIn("src", /algorithm\.rs$/);
  assert.ok(algorithms.length >= 10);
  assert.deepEqual(
    algorithms.filter((file) => /format!|words::/.test(code(join("src", file)))),
    [],
  );
});
