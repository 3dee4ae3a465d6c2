import assert from "node:assert/strict";
import { createCipheriv, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openFile } from "../../www/store/actions/data.ts";
import { intervene, setOptions } from "../../www/store/actions/run.ts";
import { keyOf } from "../../www/store/document.ts";
import { Files } from "../../www/store/files.ts";
import { decode, encode } from "../../www/store/link.ts";
import { newSecret, seal, unseal } from "../../www/store/seal.ts";
import { shelves } from "../../www/store/shelves.ts";
import { storedVisit, storeVisit } from "../../www/store/visit.ts";
import { painted, storage, storeAfter, TABLE } from "./kit.mjs";

const fixture = (name) => readFileSync(`tests/fixtures/${name}`, "utf8").trim();

function visitOf(store) {
  return {
    document: store.document.value,
    ...store.history.value,
    page: "",
    epoch: 0,
    secret: "s",
    files: {},
    trials: [],
  };
}

test("a visit comes back whole, with Undo and Redo", () => {
  globalThis.sessionStorage = storage();
  const store = storeAfter(openFile(TABLE, false), intervene(painted(2, 1, 2)), setOptions({ method: "kmeans" }));
  store.undo();
  storeVisit("a", visitOf(store));
  assert.equal(keyOf(storedVisit("a")), keyOf(visitOf(store)));
  assert.equal(storedVisit("b"), undefined);
});

test("where storage is short, the history goes and the document stays", () => {
  const store = storeAfter(...[1, 2, 3].map((step) => intervene(painted(step, ...Array(300).fill(step)))));
  globalThis.sessionStorage = storage(JSON.stringify(store.document.value).length + 200);
  storeVisit("a", visitOf(store));
  assert.deepEqual([storedVisit("a").document.changes.length, storedVisit("a").past], [3, []]);
});

test("a visit of version 3 and a draft of version 1 open", () => {
  [globalThis.sessionStorage, globalThis.localStorage] = [storage(), storage()];
  sessionStorage.setItem("clusterpad.visit.a", fixture("visit-3.json"));
  localStorage.setItem(shelves.draft.key(), fixture("draft-1.json"));
  const { document, past } = storedVisit("a");
  const { lesson } = shelves.draft.get();
  assert.deepEqual([document.options.k, past.map(({ name }) => name)], [4, ["open “own.csv”", "change the settings"]]);
  assert.deepEqual([lesson.title, lesson.steps[0].title], ["Week 3", "Half written"]);
});

test("a draft from a later version is not overwritten", () => {
  globalThis.localStorage = storage();
  localStorage.setItem(shelves.draft.key(), '{"version":99}');
  assert.throws(() => shelves.draft.set(null));
  assert.equal(localStorage.getItem(shelves.draft.key()), '{"version":99}');
});

test("folders that older links name by their titles get their ids", async () => {
  const link = await decode(fixture("table-link-2.txt"));
  const text = await encode({ ...link, state: { ...link.state, folds: { "Teach it": true, Quality: false } } });
  assert.deepEqual((await decode(text.replace("v3.", "v2."))).state.folds, { teach: true, quality: false });
});

test("older links keep the digits that they had, and the tool for their cells", async () => {
  const link = await decode(fixture("link-1.txt"));
  const opened = async (state) =>
    (await decode((await encode({ ...link, state: { ...link.state, ...state } })).replace("v3.", "v1."))).state;
  const source = { kind: "sample", name: "digits" };
  assert.deepEqual((await opened({ source, view: "cluster" })).source, source);
  assert.deepEqual((await opened({ source, view: "read" })).source, { ...source, penDrawn: true });
  assert.deepEqual((await opened({ source: { ...source, scannedOnly: true }, view: "read" })).source, source);
  assert.equal((await opened({ cells: [3] })).nib, "cells");
});

test("Undo always reaches the table before, and earlier ones only while they are small", async () => {
  const stored = new Set();
  const vault = { put: async (key) => stored.add(key), delete: async (key) => stored.delete(key) };
  const tooOld = async (megabytes) => {
    const files = new Files(vault);
    for (const [file, size] of megabytes.entries()) await files.add(String(file), { size: size * 2 ** 20 });
    const store = storeAfter(...megabytes.map((_, file) => openFile({ ...TABLE, file: String(file) }, false)));
    return [files.stepsTooOld(store.document.value, store.history.value), files];
  };
  assert.equal((await tooOld([1, 1, 1, 1]))[0], 0);
  const [steps, files] = await tooOld([100, 100, 200, 100]);
  assert.equal(steps, 3);
  files.keepOnly(["3"], ["2"]);
  assert.deepEqual(
    [[...stored], Object.keys(files.stored)],
    [
      ["2", "3"],
      ["2", "3"],
    ],
  );
});

test("a file that storage refuses is still at hand, and known to be unsaved", async () => {
  const [files, blob] = [new Files({ put: () => Promise.reject(new Error("Refused.")) }), new Blob(["x"])];
  await files.add("a", blob);
  assert.deepEqual([await files.get("a"), files.unsaved.value], [blob, ["a"]]);
});

test("a sealed file opens whole with its secret alone, and so does one in chunks of 4 MB", async () => {
  const [plain, secret, nonce] = [randomBytes(4.5 * 2 ** 20), newSecret(), randomBytes(11)];
  const inFours = [plain.subarray(0, 2 ** 22), plain.subarray(2 ** 22)].flatMap((chunk, index) => {
    const cipher = createCipheriv("aes-256-gcm", Buffer.from(secret, "base64"), Uint8Array.of(...nonce, index));
    return [cipher.update(chunk), cipher.final(), cipher.getAuthTag()];
  });
  for (const sealed of [await seal(new Blob([plain]), secret), { nonce, chunks: new Blob(inFours) }]) {
    assert.ok(plain.equals(await (await unseal(sealed, secret)).bytes()));
    await assert.rejects(unseal(sealed, newSecret()));
  }
});
