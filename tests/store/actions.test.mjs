import assert from "node:assert/strict";
import { test } from "node:test";
import { openCell } from "../../www/store/actions/compare.ts";
import { followAlphabet, openAlphabet, openFile, openSample } from "../../www/store/actions/data.ts";
import { setReaderOptions, setTexts } from "../../www/store/actions/read.ts";
import { chooseMethod, end, intervene, setAxes, setOptions, setSubset } from "../../www/store/actions/run.ts";
import { reread, revised, reviseTable } from "../../www/store/actions/table.ts";
import { keyOf } from "../../www/store/document.ts";
import { ownData, withOnly } from "../../www/store/own-data.ts";
import { after, info, painted, TABLE } from "./kit.mjs";

const WORK = [
  openFile(TABLE, false),
  chooseMethod({ method: "kmeans", k: 4, scale: "range", without: [2] }),
  setAxes({ kind: "columns", x: 1, y: 0 }),
  intervene(painted(2, 10, 20, 30)),
];

test("the page picks the method for new data, until a person has", () => {
  assert.equal(after(openFile(TABLE, false)).options.method, "auto");
  assert.equal(after(openFile(TABLE, false), openSample("ten")).options.method, "kmeans");
  assert.equal(after(chooseMethod({ method: "growing-gas" }), openFile(TABLE, false)).options.method, "growing-gas");
  assert.equal(after(openFile(TABLE, true)).options.method, "agglomerative");
});

test("ticks, axes and added rows follow their columns when roles change", () => {
  const { options, axes, changes } = after(
    ...WORK,
    reviseTable({ ...TABLE, roles: ["feature"] }, info(["a", "b", "c"]), info(["new", "a", "b", "c"])),
  );
  assert.equal(keyOf(options), keyOf({ method: "kmeans", k: 4, scale: "range", without: [3] }));
  assert.deepEqual(axes, { kind: "columns", x: 2, y: 1 });
  assert.deepEqual(changes, [painted(0, 5, 10, 20, 30)]);
});

test("another encoding keeps the roles, and the work on the columns that it respells", () => {
  const source = reread({ ...TABLE, roles: [null, "ignored"] }, { encoding: "utf-8" });
  assert.deepEqual(source.roles, [null, "ignored"]);
  assert.equal(reread(source, { separator: "tab" }).roles, undefined);
  const respelt = reviseTable(reread(TABLE, { encoding: "utf-8" }), info(["Ã¥", "Ã¤", "Ã¶"]), info(["å", "ä", "ö"]));
  const [before, now] = [after(...WORK), after(...WORK, respelt)];
  assert.deepEqual([now.options, now.axes, now.changes], [before.options, before.axes, before.changes]);
});

test("choosing a class frees the one that was chosen before", () => {
  const { roles } = revised({ ...TABLE, roles: ["class", "name"] }, { kind: "roles", roles: [[3, "class"]] });
  assert.deepEqual(roles, ["ignored", "name", null, "class"]);
});

test("opening a cell keeps the added rows and what the grid was made from", () => {
  const { changes, compare, options } = after(...WORK, openCell(TABLE, { method: "divisive", k: 8 }, [3, 4, 8]));
  assert.deepEqual([changes, compare.ks, compare.baseline.k, options.k], [[painted(0, 10, 20, 30)], [3, 4, 8], 4, 8]);
});

test("what is in force can be ended", () => {
  const choices = [
    ...WORK,
    setOptions({ method: "kmeans", distance: "cosine", without: [1] }),
    setSubset({ most: 5, classes: [0] }),
  ];
  const ended = after(...choices, ...["randomSample", "someClasses", "distance", "without", "addedRows"].map(end));
  assert.equal(keyOf([ended.source, ended.options, ended.changes]), keyOf([TABLE, { method: "kmeans" }, []]));
});

test("anchors outlast a choice of classes, but not a change of the alphabet, whose symbols k follows", () => {
  const alphabet = (symbols) => ({ kind: "alphabet", name: "Your alphabet", edition: `${symbols}`, symbols });
  const own = { method: "compression", anchors: [4], levels: 3 };
  const edits = [openAlphabet(alphabet(3)), setReaderOptions(own), setSubset({ classes: [1, 2] })];
  assert.equal(keyOf(after(...edits).read.options.compression), keyOf(own));
  const { read, source, options } = after(...edits, followAlphabet(alphabet(4)));
  assert.equal(
    keyOf([read.options.compression, source, options.k]),
    keyOf([{ ...own, anchors: undefined }, alphabet(4), 4]),
  );
});

test("own data are left out whole, and consent for one table is none for the next", () => {
  const state = after(...WORK, setTexts({ texts: [{ name: "Diary", class: "", body: "secret" }] }));
  assert.deepEqual(
    ownData(state).map(({ name }) => name),
    ["“own.csv”", "my texts"],
  );
  assert.doesNotMatch(JSON.stringify(withOnly(state, [])), /own\.csv|secret|10,20/);
  const ids = ownData(state).map(({ id }) => id);
  assert.deepEqual(withOnly(state, ids), state);
  assert.equal(withOnly({ ...state, source: { ...TABLE, file: "2-2" } }, ids).source.kind, "sample");
});
