// Homework from its writing to its marks, by files and through a course system.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";
import { crc32, inflateSync } from "node:zlib";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { load } from "../../pkg/index.js";
import { idle, inPage, linkTo, MOVING, saved, visitor } from "./kit.mjs";

const START = {
  url: linkTo({ source: { kind: "sample", name: "ten" }, options: { method: "kmeans", init: [0, 1, 7] }, step: 2 }),
};
const HOSTILE = '=HYPERLINK("x") <img src=x onerror=fail()>';
const pad = await load();

function largestFor(name) {
  const { labels } = pad.cluster(pad.sample("uniform"), {
    method: "kmeans",
    k: 7,
    scale: "none",
    seed: crc32(name.toLowerCase()) % 1e6,
  });
  return Math.max(...Array.from({ length: 7 }, (_, label) => labels.filter((own) => own === label).length));
}

/** Drops files on the page, as from a folder. */
function drop(page, files) {
  const plain = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, plain);
}

async function write({ page, press, named, choose, type, sees, finish }) {
  const ask = async (title, kind, marks) => {
    await press("Add as a step");
    await page.waitForFunction(() => document.querySelector("[aria-label='Step title']")?.value === "");
    await named("Step title").fill(title);
    await choose("Question", kind);
    await type("Marks", marks);
  };
  for (const name of ["Lessons", "Write a lesson"]) await press(name);
  await ask("Move", "click", 1);
  await type("Centre", 2);
  await sees(/Students see step 1 of the run/);
  await press("Uniform");
  await type("Clusters", 7);
  await finish();
  await ask("Largest", "number", 2);
  await choose("The answer is", "largest");
  await named("Own seed for each student").check();
  await ask("Pick", "choice", 4);
  await named("Answer 1").fill("Round");
  await named("Answer 2").fill("Straight");
  await press("Share");
  await sees("Step 3, “Pick”: Tick the right answer.");
  await press("Close");
  await named("Answer 2 is right").check();
  await press("Moons");
  await choose("Method", "dbscan");
  await type("ε", 1.5);
  await finish();
  await ask("Reach", "goal", 8);
  await ask("Explain", "text", 16);
  await named("Notes for marking").fill("The model answer");
  await press("Share");
}

/** Clicks where the axes read these `values`, having found their scale by two other clicks. */
async function clickAt({ page, map }, values) {
  const click = async ([x, y]) => {
    await map.click({ position: { x, y } });
    return page.evaluate(() => {
      const { sheets } = JSON.parse(localStorage[Object.keys(localStorage).find((key) => key.includes("sheets"))]);
      return Object.values(sheets[0].answers)[0].at;
    });
  };
  const [low, high] = [await click([100, 100]), await click([200, 200])];
  await click(values.map((value, axis) => 100 + (100 * (value - low[axis])) / (high[axis] - low[axis])));
}

async function take(user, { name, click, largest, pick, eps, text }) {
  const { page, press, named, type, button, sees } = user;
  await named("Your name").fill(name);
  await press(/^Start/);
  await sees("Click where the ringed centre goes.");
  await idle(page);
  assert.ok(await button("Play").isDisabled());
  await clickAt(user, click);
  await sees("Your answer is noted.");
  await press("Next");
  await named("Your answer").fill(String(largest));
  await press("Next");
  await press(pick);
  await press("Next");
  await type("ε", eps);
  await press("Answer with these settings");
  assert.doesNotMatch(await named("Lesson").innerText(), /✓|✗|Right/);
  await press("Next");
  await named("Your answer").fill(text);
}

inPage(
  "homework is written, taken by two students, and marked",
  async (lecturer) => {
    await write(lecturer);
    const [forStudents, own] = [await lecturer.save("Save lesson"), await lecturer.save("Save your own copy")];
    const inside = (link) =>
      String(inflateSync(Buffer.from(link.match(/(?:content="|#)v3\.([\w-]+)/)[1], "base64url")));
    const keys = /\[x\]|right|measure|0\.9|model answer/;
    assert.match(inside(String(own)), keys);
    for (const copy of [String(forStudents), await lecturer.named("Link").inputValue()])
      assert.doesNotMatch(inside(copy), keys);

    const url = saved("homework.html", forStudents);
    const newTab = async () => {
      const user = visitor(await lecturer.page.context().newPage());
      await user.page.goto(url);
      return user;
    };
    const handIn = ({ press, save }) => press("Hand in").then(() => save("Save my answers"));
    const first = await newTab();
    assert.notEqual(largestFor("Student A"), largestFor("Student B"));
    // B, D, E and F are nearest to the second centre, and their mean is (5.25, 1.5).
    await take(first, {
      name: "Student A",
      click: [5.25, 1.5],
      largest: largestFor("Student A"),
      pick: "Straight",
      eps: 0.35,
      text: HOSTILE,
    });
    await first.page.close();
    const again = await newTab();
    await again.press("5: Explain, answered");
    assert.equal(await again.named("Your answer").inputValue(), HOSTILE);
    assert.equal(await again.page.getByRole("button", { name: /Mark answers|Edit/ }).count(), 0);
    const a = await handIn(again);
    for (const name of ["Close", /^1: /, "Student A (not you?)"]) await again.press(name);
    await take(again, {
      name: "Student B",
      click: [2, 1],
      largest: largestFor("Student A"),
      pick: "Straight",
      eps: 1,
      text: "007",
    });
    const b = await handIn(again);
    assert.ok(a.length < 1000);

    const { page, sees, holds, type, save, press, named } = lecturer;
    await page.goto(saved("own.html", own));
    await sees("Mark answers");
    await drop(page, {
      "a.json": a,
      "all.zip": zipSync({ "b/answers.json": b, "a/again.json": a }),
      "edited.json": String(b).replace("Straight", "Round"),
      "other.json": readFileSync("tests/fixtures/answers-1.json"),
    });
    await named("Marks").waitFor();
    assert.deepEqual(await named("Marks").locator("td").allTextContents(), [
      ...["1", "2", "4", "8", "?", "15 + ?", ""],
      ...["0", "0", "4", "0", "?", "4 + ?", ""],
    ]);
    await holds("Not counted", /again\.json.*Doubled.*edited\.json.*damaged.*other\.json.*another lesson/);
    await holds("Largest", "1 right, 1 wrong");
    await sees(HOSTILE);
    assert.equal(await page.locator("dialog img").count(), 0);
    await type("Marks for Student B, Explain", 17);
    await sees(/from 0 to 16, so 17 is not kept/);
    await named("Marks for Student A, Explain").pressSequentially("10,5\n");
    await page.reload();
    await press("Mark answers");
    await named("Marks").waitFor();
    const lines = String(await save("Save marks as CSV"))
      .trim()
      .split("\r\n");
    assert.equal(lines.length, 6);
    assert.match(lines[1], /^Student A,25\.5,31,1,2,4,8,10\.5,Marked,a\.json,.*,"'=HYPERLINK\(""x""\) <img/);
    assert.match(lines[2], /^Student B,4,31,0,0,4,0,,A text is not marked yet,b\/answers\.json,.*,007$/);
    assert.match(lines[4], /^,,,,,,,,"Not counted\. It is damaged/);
  },
  { ...START, ...MOVING },
);

const served = {
  "/scorm12.js": readFileSync("node_modules/scorm-again/dist/scorm12.js"),
  "/course": `<script src="/scorm12.js"></script><script>
    self.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON(JSON.parse(sessionStorage.kept ?? '{"cmi":{"core":{"student_name":"A, Student"}}}'));
  </script><iframe title="Lesson" src="/index.html" width="1300" height="740"></iframe>`,
};
const server = createServer(({ url }, response) =>
  response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html").end(served[url]),
);
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
after(() => server.close().closeAllConnections());

inPage(
  "the example runs as a SCORM package, resumes, and reports its score",
  async ({ page, press, save, sees }) => {
    for (const name of ["Lessons", /^Homework/, "Share"]) await press(name);
    await sees(/That score is made in the student's browser/);
    const zip = unzipSync(await save("Save for a course system"));
    const launched = await page.evaluate((text) => {
      const manifest = new DOMParser().parseFromString(text, "text/xml");
      const resource = manifest.querySelector(
        `resource[identifier=${manifest.querySelector("item").getAttribute("identifierref")}]`,
      );
      return [
        manifest.querySelector("schemaversion").textContent,
        resource.getAttribute("adlcp:scormtype"),
        resource.getAttribute("href"),
      ];
    }, strFromU8(zip["imsmanifest.xml"]));
    assert.deepEqual(launched, ["1.2", "sco", "index.html"]);
    served["/index.html"] = zip["index.html"];

    const student = visitor(page, page.frameLocator("iframe"));
    const attend = () => page.goto(`http://127.0.0.1:${server.address().port}/course`);
    /** Closes the lesson, and keeps only what the course system has. */
    const leave = async () => {
      const cmi = await page.evaluate(() => {
        document.querySelector("iframe").remove();
        const { cmi } = API.renderCMIToJSONObject();
        sessionStorage.clear();
        sessionStorage.kept = JSON.stringify({ cmi });
        return { ...cmi, isFinished: API.isTerminated(), stored: localStorage.length };
      });
      await page.goto("about:blank");
      return cmi;
    };
    await attend();
    for (const name of [/^4: /, /straight/, /^5: /]) await student.press(name);
    await student.type("ε", 0.35);
    for (const name of ["Answer with these settings", "Next"]) await student.press(name);
    await student.named("Your answer").fill(HOSTILE);
    const halfway = await leave();
    assert.deepEqual(
      [halfway.core.lesson_status, halfway.core.exit, halfway.isFinished, halfway.stored],
      ["incomplete", "suspend", true, 0],
    );

    await attend();
    assert.equal(await student.named("Your answer").inputValue(), HOSTILE);
    for (const name of ["Hand in", "Send to the course system"]) await student.press(name);
    await student.sees("The course system has your score.");
    const { core, interactions } = await leave();
    // 1 + 3 of the 8 marks that need no lecturer.
    assert.deepEqual([core.lesson_status, core.score.raw], ["completed", "50"]);
    assert.deepEqual([interactions[2].result, interactions[4].student_response], ["correct", HOSTILE]);
    await attend();
    assert.ok(await student.named("Your answer").isDisabled());
  },
  START,
);
