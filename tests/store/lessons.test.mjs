import "./kit.mjs";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as v from "valibot";
import { resumed, suspended } from "../../www/course/scorm/suspend.ts";
import { keyOf, Lesson } from "../../www/store/document.ts";
import { handInFile, handInFrom, sorted } from "../../www/store/hand-in.ts";
import { arrival, emptySheet, objection, setupFor, studentCopy } from "../../www/store/homework.ts";
import { markdownOf, parseLesson, tidied } from "../../www/store/lesson.ts";
import { shelves } from "../../www/store/shelves.ts";
import { painted, storage } from "./kit.mjs";

const fixture = (name) => readFileSync(`tests/fixtures/${name}`, "utf8").trim();
const HOMEWORK = parseLesson(fixture("homework-3.md"));

let seed = 1;
function pick(choices) {
  seed = (seed * 48271) % 2147483647;
  return choices[seed % choices.length];
}

test("whatever is typed in the editor comes back from its Markdown", () => {
  const words = [
    "#",
    "# a",
    "## b",
    "- [x] c",
    "- d",
    "```",
    "````clusterpad",
    "<!--",
    "<pre>",
    "---",
    "===",
    "> e",
    "$x$",
    "\\",
    "f",
    "    g",
    "~~~",
  ];
  const text = (gaps) => Array.from({ length: pick([0, 1, 2, 4]) }, () => pick(words) + pick(gaps)).join("");
  const [line, lines] = [() => text([" "]), () => text([" ", "\n", "\n\n"])];
  const step = (_, id) => ({
    title: line(),
    text: lines(),
    after: lines(),
    question: pick([
      undefined,
      { kind: "choice", id: `q${id}`, choices: [true, false].map((right) => ({ text: line(), right })) },
      { kind: "number", id: `q${id}`, marks: 2, value: -1.5, waits: true },
    ]),
    setup: pick([undefined, { options: { method: "dbscan" } }]),
  });
  for (let trial = 0; trial < 400; trial++) {
    const lesson = tidied(
      v.parse(Lesson, { id: "a", title: line(), summary: lines().trim(), steps: Array.from({ length: 3 }, step) }),
    );
    assert.equal(keyOf(parseLesson(markdownOf(lesson))), keyOf(lesson));
  }
  for (const file of readdirSync("www/lessons")) {
    const lesson = parseLesson(readFileSync(`www/lessons/${file}`, "utf8"));
    assert.equal(keyOf(parseLesson(markdownOf(lesson))), keyOf(lesson));
  }
});

test("a link that is defined at a lesson's end works in its step", () => {
  assert.match(
    parseLesson("## One\n\nSee [it].\n\n## Two\n\n[it]: https://example.org\n").steps[0].text,
    /example\.org/,
  );
});

test("the student's copy is the same whatever the keys are", () => {
  const other = fixture("homework-3.md")
    .replace("[x] Its", "[ ] Its")
    .replace("[ ] It stopped", "[x] It stopped")
    .replace('"largest"}', '"smallest"}')
    .replace("0.9}", "0.5}")
    .replace("One mark for each", "Any answer");
  assert.notEqual(keyOf(parseLesson(other)), keyOf(HOMEWORK));
  assert.equal(markdownOf(studentCopy(parseLesson(other))), markdownOf(studentCopy(HOMEWORK)));
});

test("a name gives one seed however it is typed, and in every release", () => {
  const seedOf = (name) => setupFor(HOMEWORK.steps[2], name).options.seed;
  assert.equal(seedOf(" Zoe\u0308  A"), seedOf("zoë a"));
  // The CRC-32 of these nine digits is 3421780262.
  assert.equal(seedOf("123456789"), 780262);
});

test("a practice prediction waits until it is answered, and a marked one for good", () => {
  const answers = { "step-1": { kind: "choice", text: "No" }, move: { kind: "click", at: [0, 0] } };
  const steps = (sheet) => [0, 1].map((index) => arrival(HOMEWORK, index, sheet).step);
  assert.deepEqual(
    [steps(emptySheet(HOMEWORK)), steps({ ...emptySheet(HOMEWORK), answers })],
    [
      [0, 1],
      [null, 1],
    ],
  );
});

test("a goal is not reached by other rows or another method", () => {
  const { question, setup } = HOMEWORK.steps[4];
  const against = (more) =>
    objection(question, setup, { kind: "goal", options: { method: "dbscan" }, changes: [], ...more });
  assert.equal(against({}), undefined);
  assert.match(against({ options: { method: "spectral" } }), /method/);
  assert.match(against({ changes: [painted(0, 1, 2)] }), /rows/);
});

test("of 120 files, each is counted or listed, and a student's latest counts", () => {
  const paper = (name, day, lesson = HOMEWORK) => {
    const sheet = { ...emptySheet(lesson, name), answers: { largest: { kind: "number", value: day } } };
    return { file: `${name} ${day}`, handIn: handInFrom(handInFile(sheet, new Date(2027, 0, day))) };
  };
  const papers = [
    paper("STUDENT  1", 3),
    ...Array.from({ length: 115 }, (_, index) => paper(`Student ${index}`, 2)),
    paper("Student 2", 1),
    paper("Student 200", 1, { id: "other", title: HOMEWORK.title }),
    paper("Student 201", 1, { id: HOMEWORK.id, title: "Week 4" }),
    { file: "photo.jpg", fault: "It is not a file of answers." },
  ];
  const { counted, setAside } = sorted(papers, HOMEWORK);
  assert.equal(counted.length, 115);
  assert.deepEqual(
    setAside.map(({ paper, canCount }) => [paper.file, canCount]),
    [
      ["Student 1 2", true],
      ["Student 2 1", true],
      ["Student 200 1", false],
      ["Student 201 1", true],
      ["photo.jpg", false],
    ],
  );
  const picked = papers.map((own) => ({ ...own, isPicked: setAside.some(({ paper }) => paper === own) || undefined }));
  assert.deepEqual(
    sorted(picked, HOMEWORK).setAside.map(({ paper }) => paper.file),
    ["STUDENT  1 3", "Student 2 2", "Student 200 1", "photo.jpg"],
  );
});

test("a file from before a name was corrected is that student's too", () => {
  const paper = (day, name, formerName) => ({
    file: name,
    handIn: handInFrom(handInFile({ ...emptySheet(HOMEWORK, name), formerName }, new Date(2027, 0, day))),
  });
  const { counted, setAside } = sorted([paper(1, "Studnet A"), paper(2, "Student A", "Studnet A")], HOMEWORK);
  assert.deepEqual([counted.length, counted[0].file, setAside[0].canCount], [1, "Student A", true]);
});

test("what a course system keeps fits in 4,096 characters, and what does not fit is named", () => {
  const noise = (length) => ({
    kind: "text",
    text: Array.from({ length }, () => pick([..."abcdefghijklmnopqrstuvwxyzåäö "])).join(""),
  });
  for (const [count, fits] of [
    [6, true],
    [30, false],
  ]) {
    const answers = {
      n: { kind: "number", value: 1 },
      ...Object.fromEntries(Array.from({ length: count }, (_, id) => [`t${id}`, noise(500)])),
    };
    const [text, leftOut] = suspended(answers);
    assert.ok(text.length <= 4096 && (leftOut.length === 0) === fits && resumed(text).n);
    assert.deepEqual({ ...resumed(text), ...Object.fromEntries(leftOut.map((id) => [id, answers[id]])) }, answers);
  }
});

test("answers of version 1 open from a file, the browser and a course system", () => {
  const { answers, name } = handInFrom(fixture("answers-1.json"));
  assert.deepEqual(
    [name, Object.values(answers).map(({ kind }) => kind)],
    ["Student A", ["choice", "click", "number", "goal", "text"]],
  );
  globalThis.localStorage = storage();
  for (const shelf of ["sheets", "papers"])
    localStorage.setItem(shelves[shelf].key(HOMEWORK), fixture(`${shelf}-1.json`));
  const [[sheet], [paper]] = [shelves.sheets.get(HOMEWORK), shelves.papers.get(HOMEWORK)];
  for (const kept of [sheet.answers, paper.handIn.answers, resumed(fixture("suspend-1.txt"))])
    assert.deepEqual(kept, answers);
  assert.deepEqual(paper.marks, { densities: 1.5 });
  assert.throws(() => handInFrom(fixture("answers-1.json").replace('"version":1', '"version":2')), /later version/);
  assert.throws(() => handInFrom(fixture("answers-1.json").slice(0, -9)), /damaged/);
});
