import assert from "node:assert/strict";
import { test } from "node:test";
import { openSample } from "../../www/store/actions/data.ts";
import { adoptDraft, retitle, writeLesson } from "../../www/store/actions/draft.ts";
import { draw } from "../../www/store/actions/read.ts";
import { chooseMethod, intervene, setAxes, setOptions } from "../../www/store/actions/run.ts";
import { seek, setFold, showView } from "../../www/store/actions/view.ts";
import { LANDING } from "../../www/store/document.ts";
import { painted, storeAfter } from "./kit.mjs";

test("Undo goes back through every state, and Redo forwards again", () => {
  const [store, states] = [storeAfter(), [LANDING]];
  for (const edit of [
    openSample("blobs"),
    chooseMethod({ method: "kmeans", k: 4 }),
    intervene(painted(3, 1, 2)),
    draw({ cells: [1, 2] }),
    setAxes({ kind: "pca" }),
    writeLesson({ id: "a" }),
    openSample("iris"),
  ]) {
    store.apply(edit);
    states.push(store.document.value);
  }
  for (const state of states.toReversed()) {
    assert.deepEqual(store.document.value, state);
    store.undo();
  }
  for (const state of states) {
    assert.deepEqual(store.document.value, state);
    store.redo();
  }
});

test("looking around, and an edit that changes nothing, leave Undo and Redo alone", () => {
  const store = storeAfter(openSample("blobs"), setOptions({ method: "kmeans", k: 4 }), draw({ cells: [1] }));
  store.undo();
  const [history, { options }] = [store.history.value, store.document.value];
  for (const edit of [
    seek(3),
    showView("read"),
    setFold("more", true),
    setOptions({ k: 4, method: "kmeans" }),
    openSample("blobs"),
  ]) {
    store.apply(edit);
  }
  assert.equal(store.history.value, history);
  assert.equal(store.document.value.options, options);
});

test("Undo returns to the view and the step of the edit, and a new edit ends Redo", () => {
  const store = storeAfter(seek(7), setOptions({ method: "kmeans" }), showView("compare"));
  store.undo();
  assert.deepEqual([store.document.value.view, store.document.value.step], ["cluster", 7]);
  store.apply(draw({ cells: [1] }));
  assert.deepEqual(store.history.value.future, []);
});

test("the edits of one gesture are one step", () => {
  const store = storeAfter(draw({ cells: [1] }, "a"), draw({ cells: [1, 2] }, "a"), draw({ cells: [1, 2, 3] }, "b"));
  store.undo();
  assert.deepEqual(store.document.value.cells, [1, 2]);
  store.undo();
  assert.deepEqual(store.document.value, LANDING);
});

test("undoing a setting does not take back what another tab has written", () => {
  const store = storeAfter(writeLesson({ id: "a" }), retitle("Old"), setOptions({ method: "kmeans" }));
  store.apply(adoptDraft({ ...store.document.value.draft, lesson: { id: "a", title: "New" } }));
  store.undo();
  assert.equal(store.document.value.draft.lesson.title, "New");
});
