import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../pkg/index.js";
import { cellsOf, SEGMENTED, strokesOf } from "./characters.mjs";
import { ask, built, padOf } from "./core.mjs";

const reader = (await load()).reader;
const RING = strokesOf("50,0 20,15 10,50 20,85 50,100 80,85 90,50 80,15 50,0");
const BAR = strokesOf("50,0 51,100");
const ZED = strokesOf("10,0 90,0 10,100 90,100");

test("a calculator's digits, bold ones and small capitals are read from their cells", () => {
  assert.equal(SEGMENTED.map((cells) => reader("digits").readCells(cells).label).join(""), "0123456789");
  assert.equal(reader("digits").readCells(cellsOf(".####. ##..## ....## ..###. ....## ##..## .####.")).label, "3");
  const capitals = [".#. #.# ### #.# #.#", "#...# ##.## #.#.# #...# #...#", "###. #..# ###. #.#. #..#"];
  assert.equal(capitals.map((picture) => reader("capitals").readCells(cellsOf(picture)).label).join(""), "AMR");
});

test("a dash, scattered cells and a full grid are no characters, and cells off the grid are refused", () => {
  const none = [
    [],
    cellsOf(". . #####"),
    cellsOf("#...#.. ..#.... ......# .#..#.. ....... #..#..#"),
    [...Array(64).keys()],
  ];
  for (const alphabet of ["digits", "capitals"])
    for (const cells of none) assert.equal(reader(alphabet).readCells(cells).label, null, `${alphabet} ${cells}`);
  assert.throws(() => reader("digits").readCells([64]), /0 to 63/);
  assert.throws(() => reader("digits").readCells("7"), /list of numbers/);
});

test("correcting one clicked digit changes no other", () => {
  for (const [corrected, cells] of SEGMENTED.entries()) {
    const pad = padOf("digits", { name: "x", cells });
    const expected = [..."0123456789"].with(corrected, "x");
    assert.deepEqual(
      SEGMENTED.map((other) => pad.readCells(other).label),
      expected,
    );
  }
});

test("a taught character of strokes side by side is read whole", () => {
  const pad = padOf(
    "digits",
    { name: "‖", strokes: strokesOf("30,0 30,100", "70,0 70,100") },
    { name: "Ы", strokes: strokesOf("0,0 0,100 35,95 40,60 0,48", "75,0 75,100") },
  );
  assert.equal(pad.read(strokesOf("22,5 20,90", "60,3 61,92")).label, "‖");
  assert.equal(pad.read(strokesOf("5,3 2,96 38,90 41,62 4,50", "80,5 78,99")).label, "Ы");
  assert.equal(pad.read(BAR).label, "1");
});

test("digits that are taught as digits leave O, I and Z alone", () => {
  const examples = [RING, BAR, ZED].map((strokes, digit) => ({ name: `${digit}`, strokes, alphabet: "digits" }));
  const pad = padOf("capitals", ...examples);
  assert.deepEqual(
    [RING, BAR, ZED].map((strokes) => pad.read(strokes).label),
    ["O", "I", "Z"],
  );
});

test("a reading tells when the grid alone would give another", () => {
  const pad = padOf("digits");
  let [seed, disputed] = [1, 0];
  const near = (along) => {
    seed = (seed * 16807) % 2147483647;
    return along + (seed % 60) - 30;
  };
  for (let turn = 0; turn < 100; turn++) {
    const { label, byGrid, sentence, isDisputed } = pad.read([ZED[0].map((point) => point.map(near))]);
    if (!label) continue;
    assert.equal(isDisputed, byGrid.label !== label);
    assert.equal(sentence.startsWith(`The grid alone would read ${byGrid.label}`), isDisputed);
    disputed += isDisputed;
  }
  assert.ok(disputed > 0);
});

test("an open 4, a steep 7 and a 1 with a foot land among their own kind", async () => {
  const source = { kind: "sample", name: "digits", penDrawn: true, text: built("digits-with-drawn.map") };
  const run = { changes: [], axes: { kind: "map" } };
  for (const [digit, ...strokes] of [
    ["4", "25,10 22,55 75,55", "70,10 70,95"],
    ["4", "30,10 20,60 85,60", "65,25 63,95"],
    ["7", "25,15 70,15 55,95"],
    ["7", "30,10 65,12 58,95"],
    ["1", "35,28 52,10 52,90", "30,90 75,90"],
  ]) {
    const [counts] = padOf("digits").read(strokesOf(...strokes)).counts;
    const [[x, y]] = await ask(source, { kind: "landing", run, counts });
    const positions = new Float32Array(Uint8Array.from(source.text).buffer);
    const apart = (row) => Math.hypot(positions[2 * row] - x, positions[2 * row + 1] - y);
    const nearest = [...Array(positions.length / 2).keys()].sort((a, b) => apart(a) - apart(b)).slice(0, 15);
    const rows = await Promise.all(nearest.map((row) => ask(source, { kind: "row", run, row })));
    assert.ok(rows.filter((row) => row.class === digit).length > 7, strokes.join(" | "));
  }
});
