// Work is not lost: not by a reload, another tab, a link or a second thought.
import assert from "node:assert/strict";
import { inPage, MOVING, PAGE, saved, threeGroups, visitor } from "./kit.mjs";

const moving = (title, use) => inPage(title, use, MOVING);
const withDays = (rows) =>
  threeGroups(rows)
    .split("\n")
    .map((line, row) => `${line},${row ? (row * 7) % 11 : "dåg"}`)
    .join("\n");

/** All that IndexedDB holds, as text. */
function inVault() {
  return new Promise((done) => {
    indexedDB.open("clusterpad").onsuccess = ({ target: { result } }) => {
      result.transaction("files").objectStore("files").getAll().onsuccess = async ({ target }) =>
        done(await Promise.all(target.result.filter(({ chunks }) => chunks).map(({ chunks }) => chunks.text())));
    };
  });
}

async function emptied(page) {
  for (let tries = 0; (await page.evaluate(inVault)).length && tries < 100; tries++) await page.waitForTimeout(100);
  assert.deepEqual(await page.evaluate(inVault), []);
}

moving("a table, its roles, k and Undo outlast a reload, also in a saved lesson", async (user) => {
  const { page, open, holds, press, choose, unfold, type, finish, named, save, setRole } = user;
  await choose("Method", "kmeans");
  await open("lecturer.csv", threeGroups(30));
  await holds("Summary", "30 rows");
  await press("Share");
  await named("Include “lecturer.csv”").check();
  await user.sees(/can read all of it/);
  const file = saved("lesson.html", await save("Save page"));
  await page.goto(file);
  await holds("Summary", "30 rows");
  await open("own.csv", withDays(90));
  await holds("Summary", "90 rows, 3 columns");
  await press("Columns and format…");
  await setRole("dåg", "Ignored");
  await press("Use this table");
  await holds("Summary", "90 rows, 2 columns");
  await unfold("Settings");
  await type("Clusters", 4);
  await page.reload();
  await finish();
  await holds("Summary", "90 rows, 2 columns, 4 clusters");
  for (const summary of ["2 columns, 3 clusters", "90 rows, 3 columns", "30 rows"]) {
    await page.keyboard.press("Control+z");
    await holds("Summary", summary);
  }
  await page.keyboard.press("Control+Shift+z");
  await holds("Summary", "90 rows, 3 columns");
});

moving("“Use this table” and another encoding keep roles, settings and painted rows", async (user) => {
  const { open, holds, press, choose, unfold, type, finish, paint, named, setRole } = user;
  await choose("Method", "kmeans");
  await open("own.csv", withDays(90));
  await holds("Summary", "90 rows");
  await press("Columns and format…");
  await setRole("x", "Ignored");
  await press("Use this table");
  await holds("Summary", "2 columns");
  await unfold("Settings");
  await type("Clusters", 4);
  await finish();
  await paint(0.5, 0.5);
  await finish();
  const summary = await named("Summary").textContent();
  for (const encoding of ["", "windows-1251"]) {
    await press("Columns and format…");
    await choose("Encoding", encoding);
    await press("Use this table");
    await finish();
    assert.equal(await named("Summary").textContent(), summary);
  }
  await unfold("Features");
  await user.sees("dГҐg");
});

moving("a painting outlasts a click on Paint, and spheres are one click away", async (user) => {
  const { press, choose, unfold, type, paint, finish, holds, drag, map, sees, named } = user;
  await press("Paint");
  await holds("Summary", /^0 rows/);
  await paint(0.3, 0.3);
  await paint(0.7, 0.7);
  const rows = (await named("Summary").textContent()).split(",")[0];
  await user.page.locator(".thumbnails").getByRole("button", { name: "Paint" }).click();
  await choose("Method", "spheres");
  await unfold("Settings");
  await choose("Spheres are placed", "hand");
  await finish();
  await holds("Summary", `${rows}, 2 columns, 0 clusters`);
  await press("Spheres");
  await drag(map, [[0.3, 0.3]]);
  await sees(/settled: radius 12%/);
  // Twelve hundredths of what is painted, where the rim can be grabbed.
  await drag(map, [
    [0.36, 0.3],
    [0.418, 0.3],
  ]);
  await sees(/settled: radius 2\d/);
  await type("Radius", 5);
  await holds("Summary", "0 clusters");
  await press("Bring it back");
  await sees(/settled: radius 2\d/);
});

moving("painted rows count in a sweep and a grid, which stays as it was", async (user) => {
  const { page, press, choose, paint, finish, named, holds } = user;
  await press("Blobs");
  await choose("Method", "kmeans");
  await finish();
  await press("Zoom out");
  await paint(0.5, 0.9);
  await finish();
  const rows = (await named("Summary").textContent()).split(",")[0];
  await press("How many?");
  await page.getByRole("button", { name: "Silhouette: use k = 6" }).waitFor();
  await press("Compare");
  await press("Grid of runs");
  await press("Run");
  await page.getByRole("button", { name: "Run", exact: true, disabled: true }).waitFor();
  const grid = await page.getByRole("table").textContent();
  await page
    .getByRole("row", { name: /k-means, Cosine/ })
    .getByRole("button")
    .last()
    .click();
  await finish();
  await holds("Summary", new RegExp(`^${rows}, 2 columns, 10 clusters.*By cosine distance`));
  await press("Compare");
  assert.equal(await page.getByRole("table").textContent(), grid);
  await page.reload();
  assert.equal(await page.getByRole("table").textContent(), grid);
  await press("Cluster");
  await press("By hand");
  await holds("Summary", /^10 rows.*By cosine distance/);
  await press("Use Euclidean");
  await holds("Summary", /Not scaled\.$/);
});

moving("a draft outlasts its tab, Share keeps its ticks, and one button deletes everything", async (user) => {
  const { page, press, named, open, holds } = user;
  await open("secret.csv", threeGroups(90));
  await holds("Summary", "90 rows");
  await press("Share");
  for (const tick of ["Include “secret.csv”", "Lock Data", "Play from the start"]) await named(tick).check();
  await press("Close");
  await press("Share");
  for (const tick of ["Include “secret.csv”", "Lock Data", "Play from the start"])
    assert.ok(await named(tick).isChecked());
  for (const button of ["Close", "Lessons", "Write a lesson", "Add as a step"]) await press(button);
  await named("Lesson title").fill("Week 3");
  await named("Step title").fill("Half written");
  const next = visitor(await page.context().newPage());
  await page.close();
  await next.page.goto(PAGE);
  await next.holds("Summary", "9,000 rows");
  assert.deepEqual(
    [await next.named("Lesson title").inputValue(), await next.named("Step title").inputValue()],
    ["Week 3", "Half written"],
  );
  const left = await next.page.evaluate(inVault);
  assert.ok(left.length === 1 && !left[0].includes("x,y"), "what a closed tab leaves must be unreadable");
  await next.press("Delete my data…");
  await next.press("Delete everything");
  await next.page.reload();
  await next.holds("Summary", "9,000 rows");
  assert.deepEqual([await next.page.evaluate(inVault), await next.page.evaluate(() => localStorage.length)], [[], 0]);
  assert.equal(await next.page.getByLabel("Lesson title").count(), 0);
});

moving("a closed tab's table is swept away later", async ({ page, open, holds }) => {
  await open("own.csv", threeGroups(90));
  await holds("Summary", "90 rows");
  const next = await page.context().newPage();
  await page.close();
  await next.clock.setSystemTime(Date.now() + 13 * 3_600_000);
  await next.goto(PAGE);
  await visitor(next).holds("Summary", "rows");
  await emptied(next);
});

moving(
  "a table that is gone can be opened again under its work",
  async ({ page, open, holds, choose, sees, finish }) => {
    await open("own.csv", threeGroups(90));
    await holds("Summary", "90 rows");
    await choose("Method", "divisive");
    await page.evaluate(() => {
      indexedDB.open("clusterpad").onsuccess = ({ target }) =>
        target.result.transaction("files", "readwrite").objectStore("files").clear();
    });
    await emptied(page);
    await page.reload();
    await sees(/“own.csv”: The file is no longer in this browser/);
    await open("own.csv", threeGroups(90));
    await holds("Summary", "90 rows");
    await finish();
    await sees(/split: 30 rows left 30 rows/);
  },
);

moving("where storage is refused, the page asks before it is left", async ({ page, open, holds, press }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.reload();
  // Chromium can crash when a page is closed after a real question has been dismissed.
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await press("Iris");
  assert.equal(await asks(), false);
  await open("own.csv", threeGroups(90));
  await holds("Summary", "90 rows");
  assert.equal(await asks(), true);
});

moving("a reload finds the table even if the history entry has lost its state", async ({ page, open, holds }) => {
  await open("own.csv", threeGroups(90));
  await holds("Summary", "90 rows");
  await page.addInitScript(() => history.replaceState(null, ""));
  await page.reload();
  await holds("Summary", "90 rows");
});

moving("a damaged link in an open tab gets a message, and the work stays", async ({ page, open, holds, sees }) => {
  await open("own.csv", threeGroups(90));
  await holds("Summary", "90 rows");
  await page.goto(`${PAGE}#v3.eJyrVg`);
  await sees(/damaged.*Your work here is as it was/);
  await page.waitForFunction(() => history.state);
  await page.reload();
  await holds("Summary", "90 rows");
});

moving("a large table's worker ends with it", async ({ page, open, holds, choose, press }) => {
  await choose("Method", "kmeans");
  for (const rows of [40_000, 41_000, 42_000]) {
    await open(`${rows}.csv`, threeGroups(rows));
    await holds("Summary", `${rows.toLocaleString("en")} rows`);
  }
  const workersBecome = async (count) => {
    for (let tries = 0; page.workers().length !== count && tries < 100; tries++) await page.waitForTimeout(100);
    assert.equal(page.workers().length, count);
  };
  await workersBecome(2);
  await press("Iris");
  await holds("Summary", "150 rows");
  await workersBecome(1);
  await press("Undo");
  await holds("Summary", "42,000 rows");
});

moving("a draft keeps its locks in the next tab, and takes its table when that is opened again", async (user) => {
  await user.open("own.csv", threeGroups(90));
  await user.holds("Summary", "90 rows");
  for (const button of ["Lessons", "Write a lesson", "Add as a step"]) await user.press(button);
  await user.named("Step title").waitFor();
  await user.press("Share");
  await user.named("Lock Data").check();
  const { page, press, sees, named, open, holds, button } = visitor(await user.page.context().newPage());
  await user.page.close();
  await page.goto(PAGE);
  await press("Try it");
  await sees(/“own.csv”, which is not here/);
  await press("Share");
  assert.ok(await named("Lock Data").isChecked());
  await named("Include “own.csv”").check();
  assert.equal(await button("Save lesson").count(), 0);
  await press("Close");
  await page.reload();
  await open("notes.txt", "%PDF-1.4", "Open “own.csv”");
  await sees(/does not fit the lesson/);
  await open("renamed.csv", threeGroups(90), "Open “own.csv”");
  await holds("Summary", "90 rows");
  for (const name of ["Iris", "Leave the lesson", "Try it"]) await press(name);
  await holds("Summary", "90 rows");
  await press("Share");
  await button("Save lesson").waitFor();
});
