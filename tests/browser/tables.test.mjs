import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inPage, MOVING, threeGroups } from "./kit.mjs";

const line = (row) => `Göteborg ${row};${(row % 2) * 20 + (row % 7)},5;${(row % 2) * 30 + (row % 5)},25;${row % 11}`;
const EUROPEAN = Buffer.from(
  ["Fältstudie våren 2026", "", "Plats;Höjd;Vikt;Dag", ...Array.from({ length: 40 }, (_, row) => line(row))].join(
    "\r\n",
  ),
  "latin1",
);

inPage(
  "a European CSV: a role is changed, and the export opens again",
  async ({ open, holds, press, choose, sees, save, setRole }) => {
    await choose("Method", "kmeans");
    await open("fält.csv", EUROPEAN);
    await holds("Summary", "40 rows, 3 columns");
    await press("Columns and format…");
    await sees(/semicolons, with decimal commas, in windows-1252\. The header is on line 3/);
    await setRole("Dag", "Ignored");
    await press("Use this table");
    await holds("Summary", "40 rows, 2 columns");
    await press("Export");
    const exported = await save("rows.csv");
    assert.match(exported.toString("latin1"), /^Plats;Höjd;Vikt;Dag;Cluster\r\nGöteborg 0;0,5;0,25;0;\d\r\n/);
    await press("Close");
    await open("rows.csv", exported);
    await holds("Summary", "40 rows, 3 columns");
  },
);

inPage(
  "a workbook's sheet is chosen, and missing values are handled as asked",
  async ({ open, holds, press, choose, sees }) => {
    await open("trees.xlsx", readFileSync("tests/fixtures/trees.xlsx"));
    await sees(/Filled 1 missing value/);
    await press("Columns and format…");
    await choose("Missing values", "dropRows");
    await press("Use this table");
    await sees(/Left out 1 row with missing values/);
    await press("Columns and format…");
    await choose("Sheet", "Plots");
    await sees(/from the sheet “Plots”/);
    await press("Use this table");
    await holds("Summary", "2 rows, 2 columns");
  },
);

inPage("pasted cells that are ambiguous ask for the decimal mark", async ({ page, holds, press, choose, sees }) => {
  await holds("Summary", "rows");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x\ty\n1,234\t2\n5,678\t3\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await sees(/Line 2, column “x”: “1,234” could mean/);
  await press("Choose how to read it");
  await choose("Decimal mark", "comma");
  await press("Use this table");
  await holds("Summary", "2 rows, 2 columns");
});

inPage("Rows keeps numbers whole and names in view, and finds them without their accents", async (user) => {
  const { page, open, holds, press, sees, named } = user;
  const lines = ["Côte d'Ivoire,-1234567.891,0.000123456", "Peru,8888888.888,0.5", "São Tomé,3.5,0.25"];
  await open("long.csv", ["country,x,y", ...lines].join("\n"));
  await holds("Summary", "3 rows");
  await page.setViewportSize({ width: 1050, height: 520 });
  const [summary, play] = await Promise.all([named("Summary").boundingBox(), page.locator(".play").boundingBox()]);
  assert.ok(summary.y + summary.height <= play.y);
  await press("Rows");
  await sees(/8,?888,?888/);
  const isCut = (cell) => cell.scrollWidth > cell.clientWidth;
  for (const cell of await page.locator(".rows tbody :is(td, th)").all()) assert.ok(!(await cell.evaluate(isCut)));
  const name = page.locator(".rows tbody th").first();
  const before = await name.boundingBox();
  assert.ok(await named("The rows").evaluate((rows) => [rows.scrollBy(500, 0), rows.scrollLeft][1]));
  assert.equal((await name.boundingBox()).x, before.x);
  await named("Search the rows").fill("COTE");
  await sees(/^1 row$/);
});

inPage("users' text stays text in the page and in figures", async ({ page, open, holds, press, save, choose }) => {
  await choose("Method", "neural-gas");
  await open("<i>.csv", 'name,<b>x</b>,"a"");b&"\n<script>fail()</script>,1,2\n=1+1,3,5\nc,4,1\n');
  await holds("Summary", "3 rows");
  await press("Export");
  const svg = String(await save("map.svg"));
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  assert.ok(["<script>fail()</script>", "<b>x</b>", 'a");b&'].every((text) => texts.includes(text)));
  assert.equal(String((await save("map.png")).subarray(1, 4)), "PNG");
  assert.match(String(await save("edges.csv")), /^From node,To node,Cut/);
});

inPage("the script gives the same clusters in scikit-learn", async ({ press, choose, finish, save }) => {
  const folder = mkdtempSync(join(tmpdir(), "clusterpad-"));
  const clustersIn = (bytes) =>
    String(bytes)
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => Number(line.split(",").at(-1)) || 0);
  await press("Penguins");
  for (const method of ["kmeans", "agglomerative"]) {
    await choose("Method", method);
    await finish();
    await press("Export");
    for (const name of ["cluster.py", "features.csv"]) writeFileSync(join(folder, name), await save(name));
    const ours = clustersIn(await save("rows.csv"));
    await press("Close");
    execFileSync(process.env.PYTHON, ["cluster.py"], { cwd: folder });
    assert.deepEqual(clustersIn(readFileSync(join(folder, "clustered.csv"))), ours, method);
  }
});

inPage("readings and Compare's tables come out as CSV", async ({ press, save, page }) => {
  await press("Iris");
  await press("Read");
  await press("Export");
  assert.match(String(await save("rows.csv")), /Class,Read as\r\n5\.1,3\.5,1\.4,0\.2,setosa,setosa/);
  await press("Close");
  await press("Compare");
  await press("Drop a feature");
  await press("Run");
  await page.getByRole("row", { name: /Without Petal width.*to/ }).waitFor();
  await press("Export");
  assert.match(
    String(await save(/\.csv$/)),
    /Features,"Score, mean","Score, lowest","Score, highest"\r\nAll features,\d/,
  );
});

inPage(
  "too many rows for a method are refused with the offer of a sample",
  async ({ open, holds, choose, unfold, sees, press }) => {
    await open("large.csv", threeGroups(26_000));
    await holds("Summary", "26,000 rows");
    await choose("Method", "agglomerative");
    await unfold("Settings");
    await choose("Linkage", "average");
    await sees(/Single and Ward linkage take up to/);
    await press("Use 25,000 random rows");
    await holds("Summary", "25,000 rows");
  },
);

inPage(
  "a worker that dies is replaced, with the data and settings kept",
  async ({ page, open, holds, choose, sees }) => {
    await open("own.csv", threeGroups(90));
    await holds("Summary", "90 rows");
    const died = page.workers()[0].waitForEvent("close");
    await page.workers()[0].evaluate(() => setTimeout(() => reportError(new Error("out of memory"))));
    await died;
    await choose("Method", "divisive");
    await sees(/split: 30 rows left 30 rows/);
  },
  { expectedErrors: /out of memory/ },
);

const shop = (row) =>
  `${5100 + 17 * row},${row % 9 ? (row * 37) % 50 : -999},${(row * row) % 41},${["oak", "elm", "fir"][row % 3]},${["a", "b"][row % 2]}`;
const SHOPS = ["Stn_No,miles,trips,Wood,Class", ...Array.from({ length: 36 }, (_, row) => shop(row))].join("\n");

inPage(
  "what was left out or read as missing is on the main screen, and one click reverses it and keeps the work",
  async ({ open, holds, press, choose, sees, unfold, type, drag, map, page }) => {
    await choose("Method", "kmeans");
    await open("shops.csv", SHOPS);
    await holds("Notes on the table", "Read “-999” as missing in “miles” (4 cells).");
    await sees(/ARI \S+ on “Class”/);
    await unfold("Settings");
    await type("Clusters", 4);
    await holds("Summary", "36 rows, 2 columns, 4 clusters");
    await page.locator(".segments").getByRole("button", { name: "Paint" }).click();
    await drag(map, [[0.5, 0.5]]);
    await holds("Summary", "37 rows");
    await press("Cluster on “Wood”");
    await holds("Summary", "37 rows, 3 columns, 4 clusters");
    await sees(/Filled 4 missing values/);
    await press("Keep as values");
    await page.getByText(/Filled 4 missing values/).waitFor({ state: "detached" });
  },
  MOVING,
);

inPage(
  "clusters that are one coded column are told of, and the column can be left out",
  async ({ open, holds, press, choose, sees, unfold, type }) => {
    await choose("Method", "agglomerative");
    await open(
      "shops.csv",
      `Channel,x,y\n${Array.from({ length: 40 }, (_, row) => `${1 + (row % 2)},${row >> 1},${row >> 1}.5`).join("\n")}`,
    );
    await holds("Summary", "40 rows");
    await unfold("Settings");
    await choose("Linkage", "single");
    await type("Clusters", 2);
    await sees(/The clusters are just the values of “Channel”/);
    await press("Leave it out");
    await holds("Summary", "40 rows, 2 columns");
  },
  MOVING,
);

inPage(
  "a distance matrix opens as a tree, and a gene table can be swapped",
  async ({ open, holds, press, choose, sees, unfold, type, named }) => {
    await open("exercise.csv", "A,0\nB,0.3,0\nC,0.4,0.5,0\nD,0.7,0.8,0.45,0\n");
    await holds("Summary", "By their given distances");
    assert.deepEqual(await named("Method").locator("option").allTextContents(), [
      "k-medoids (PAM)",
      "Hierarchical, merging",
      "DBSCAN",
      "HDBSCAN",
      "Spectral",
    ]);
    await unfold("Settings");
    await choose("Linkage", "complete");
    await type("Clusters", 1);
    await sees(/merged at height 0\.8,/);
    await open("genes.csv", "gene,a,b,c\ng1,1,2,9\ng2,3,0,4\ng3,2,2,7\ng4,5,4,1\ng5,1,1,8\n");
    await holds("Summary", "5 rows, 3 columns");
    await press("Columns and format…");
    await named("Swap rows and columns").check();
    await type("Also missing", "0");
    await unfold("Roles");
    await sees(/1 missing/);
    await press("Use this table");
    await holds("Summary", "3 rows, 5 columns");
  },
  MOVING,
);
