// From a table of one's own to a report.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { idle, inPage, linkTo, MOVING } from "./kit.mjs";

const KINDS = [
  [4, 60, 30],
  [14, 260, 45],
  [6, 120, 85],
];
const REGIONS = Array.from({ length: 45 }, (_, row) => ({
  name: row === 4 ? "<b>Região</b> & 5" : `Region ${row + 1}`,
  kind: row % 3,
  values: KINDS[row % 3].map(
    (middle, column) => +(middle + [1, 14, 5][column] * Math.sin(row * row + 2 * column)).toFixed(1),
  ),
  coast: row % 3 === 2 || row % 9 === 0 ? "yes" : "no",
}));
const TABLE = [
  "Region,Theft,Fraud,Urban,Coast,Party",
  ...REGIONS.map(({ name, values, coast }, row) => [name, ...values, coast, row % 2 ? "Left" : "Right"].join()),
].join("\n");
const BLOBS = { url: linkTo({ source: { kind: "sample", name: "blobs" }, options: { method: "kmeans", k: 5 } }) };

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const column = (rows, index) => rows.map(({ values }) => values[index]);
const spread = (index) =>
  Math.sqrt(mean(column(REGIONS, index).map((value) => (value - mean(column(REGIONS, index))) ** 2)));
const distance = (a, b) => Math.hypot(...a.map((value, index) => (value - b[index]) / spread(index)));
const ofKind = (kind) => REGIONS.filter((region) => region.kind === kind);
const centre = (kind) => [0, 1, 2].map((index) => mean(column(ofKind(kind), index)));
function silhouette(region) {
  const to = (kind) =>
    mean(
      ofKind(kind)
        .filter((other) => other !== region)
        .map((other) => distance(region.values, other.values)),
    );
  const [a, b] = [to(region.kind), Math.min(...[0, 1, 2].filter((kind) => kind !== region.kind).map(to))];
  return (b - a) / Math.max(a, b);
}
const short = (value) => String(+value.toPrecision(3));
const cellsOf = async (row) => (await row.locator("th, td").allTextContents()).map((text) => text.trim());

async function opened({ open, holds, page }) {
  await open("regions.csv", TABLE);
  await holds("Summary", /^45 rows, 3 columns, 3 clusters/);
  await idle(page);
}

inPage(
  "the assignment takes few clicks, and the report has the right numbers",
  async (user) => {
    const { page, press, choose, named, type, save, sees } = user;
    await page.evaluate(() => addEventListener("click", () => (self.clicks = (self.clicks ?? 0) + 1), true));
    await opened(user);
    await choose("Method", "agglomerative");
    await choose("Linkage", "complete");
    await page.getByRole("region", { name: "Tree", exact: true }).waitFor();
    for (const { name } of REGIONS) await page.locator(".tree-sheet").getByText(name, { exact: true }).waitFor();
    await press("How many?");
    await press("Silhouette: use k = 3");
    await idle(page);
    const label = await page
      .locator(".cluster", { hasText: "high Fraud and Theft" })
      .or(page.locator(".cluster", { hasText: "high Theft and Fraud" }))
      .locator("b")
      .textContent();
    await type(`Name of cluster ${label}`, "Rough <i>");
    await press("Report");
    await named("Author").fill("A. Student");
    await named("Conclusions").fill("Crime <script>alert(1)</script> is rough.");
    await idle(page);

    const report = page.getByRole("article");
    await report.getByText(`Its mean silhouette is ${mean(REGIONS.map(silhouette)).toFixed(2)}.`).waitFor();
    const sse = REGIONS.reduce((sum, { values, kind }) => sum + distance(values, centre(kind)) ** 2, 0);
    assert.deepEqual((await cellsOf(report.getByRole("row", { name: /^Elbow/ }))).slice(0, 4), [
      "Elbow",
      "k = 3",
      short(sse),
      short(sse),
    ]);
    const members = await report
      .locator(".members > div", { hasText: "Rough <i>, 15 rows" })
      .locator("dd")
      .textContent();
    assert.deepEqual(
      members.slice(0, -1).split(/, | and /),
      ofKind(1).map(({ name }) => name),
    );
    const place = (await cellsOf(report.locator(".profile thead tr"))).findIndex((text) => text.startsWith("Rough"));
    const fraud = await cellsOf(report.getByRole("row", { name: /^Fraud/ }));
    assert.deepEqual([fraud[place], fraud.at(-1)], [short(centre(1)[1]), short(mean(column(REGIONS, 1)))]);
    assert.deepEqual((await cellsOf(report.getByRole("row", { name: /^Coast: yes/ }))).slice(1, 4).sort(), [
      "0%",
      "100%",
      "33%",
    ]);

    const plain = String(await save("Save report"));
    assert.ok(plain.length < 300_000 && plain.includes("A. Student") && plain.includes("&lt;script&gt;alert(1)"));
    assert.match(plain, /name="clusterpad" content="">/);
    await page.getByLabel(/^Include the whole table/).check();
    const path = join(mkdtempSync(join(tmpdir(), "report-")), "report.html");
    writeFileSync(path, await save("Save report"));
    // Opening the file and each of the two lists take two clicks more than the page hears of.
    assert.ok((await page.evaluate("clicks")) + 6 < 15);
    assert.equal(await page.evaluate(() => document.querySelector("article").checkVisibility()), true);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(
      await Promise.all([report, page.getByRole("navigation"), named("Conclusions")].map((part) => part.isVisible())),
      [true, false, false],
    );
    await page.emulateMedia({ media: "screen" });

    await press("Share");
    await page.getByLabel(/^Include “regions/).check();
    const address = await named("Link").inputValue();
    await page.goto(pathToFileURL(path).href);
    await sees("Crime <script>alert(1)</script> is rough.");
    await press("Open the analysis");
    await user.holds("Summary", /^45 rows, 3 columns, 3 clusters/);
    assert.equal(await named("Author").inputValue(), "A. Student");
    assert.equal(await named(`Name of cluster ${label}`).inputValue(), "Rough <i>");
    await page.goto(address);
    assert.equal(await named("Author").inputValue(), "");
  },
  { ...BLOBS, ...MOVING },
);

inPage(
  "rows are sorted, searched, selected and left out, and names go with them",
  async (user) => {
    const { page, press, named, holds, type, save, sees } = user;
    await opened(user);
    await type("Name of cluster 1", "First");
    await press("Rows");
    const [rows, worst] = [
      page.locator(".rows tbody tr"),
      REGIONS.toSorted((a, b) => silhouette(a) - silhouette(b))[0],
    ];
    await press("Silhouette");
    await rows.first().filter({ hasText: worst.name }).waitFor();
    const [, , , width, apart] = await cellsOf(rows.first());
    assert.deepEqual([width, apart], [silhouette(worst).toFixed(2), short(distance(worst.values, centre(worst.kind)))]);
    await named("Search the rows").fill("first");
    await sees(/^15 rows$/);
    await named("Search the rows").fill("GION 4");
    await sees(/^7 rows$/);
    await named("Select Region 40").press("Space");
    await press("Leave these rows out");
    await holds("Summary", /^44 rows.*Left out by hand: Region 40\./);
    await page.reload();
    await holds("Summary", /^44 rows/);
    await press("Export");
    const lines = String(await save("rows.csv"))
      .trim()
      .split("\r\n");
    assert.ok(lines[40].endsWith(",") && lines.filter((line) => line.endsWith(",First")).length >= 14);
    await press("Close");
    await press("Undo");
    await holds("Summary", /^45 rows/);
  },
  BLOBS,
);

inPage(
  "columns get roles, logarithms and weights, and colour the map",
  async (user) => {
    const { page, press, named, holds, setRole, type, choose, save, sees } = user;
    await opened(user);
    await press("Columns");
    await sees("Not clustered on");
    await setRole("Coast", "Feature");
    await holds("Summary", /4 columns/);
    await named("Log of Fraud").check();
    await holds("Summary", /Logarithms of “Fraud”/);
    await type("Weight of Coast", 0.5);
    await holds("Summary", /Weights: “Coast” × 0.5/);
    await idle(page);
    assert.equal((await cellsOf(page.getByRole("row", { name: /^Fraud/ }))).at(-1), short(mean(column(REGIONS, 1))));
    await press("Map");
    await choose("Colour", { label: "by Party" });
    await holds("Colours", /Party:\s+Left\s+Right/);
    await named("Scree plot").check();
    await named("Cluster on the first components").check();
    await holds("Summary", /On 2 principal components/);
    await press("Rows");
    await press("Export");
    const map = String(await save("map.svg"));
    for (const text of ["Party:", "log₁₀(Fraud)", "PC1 (", "Region "]) assert.ok(map.includes(text), text);
    const picture = await save("silhouette-by-k.png");
    assert.deepEqual([String(picture.subarray(1, 4)), picture.readUInt32BE(16)], ["PNG", 1500]);
    const names = await page.locator(".files button").evaluateAll((all) => all.map((button) => button.ariaLabel));
    assert.equal(new Set(names).size, names.length);
  },
  BLOBS,
);

inPage(
  "a large tree folds and opens, and is cut by pointer and by key",
  async ({ page, press, choose, holds, sees, named, drag }) => {
    assert.deepEqual(
      await page
        .getByRole("group", { name: "Figure" })
        .getByRole("button")
        .filter({ hasText: /./ })
        .first()
        .waitFor()
        .then(() => page.getByRole("group", { name: "Figure" }).getByRole("button").allTextContents()),
      ["Map", "How many?"],
    );
    await choose("Method", "agglomerative");
    await press("Tree");
    await sees(/The 750 rows are folded into 60 lines/);
    await named("Cut of the dendrogram").press("ArrowRight");
    await holds("Summary", /6 clusters/);
    await drag(named("Cut of the dendrogram"), [
      [0.4, 0.5],
      [0.01, 0.5],
    ]);
    await holds("Summary", /1 cluster/);
    await press("Undo");
    await holds("Summary", /6 clusters/);
    await page.locator(".cluster").first().click();
    await press("Open the selected branch");
    await page
      .locator(".tree-sheet")
      .getByText(/^Row \d+$/)
      .first()
      .waitFor();
    await press("Whole tree");
    await sees(/folded into 60 lines/);
  },
  BLOBS,
);

inPage(
  "ε is dragged in the k-distance plot",
  async ({ page, press, choose, named, drag, holds }) => {
    await choose("Method", "dbscan");
    await press("How many?");
    await drag(named("ε in the k-distance plot"), [
      [0.5, 0.5],
      [0.5, 0.14],
    ]);
    await holds("Summary", / 1 cluster| 2 clusters| 3 clusters/);
    await idle(page);
    const eps = Number(await named("ε").inputValue());
    await named("ε in the k-distance plot").press("ArrowDown");
    await page.waitForFunction((before) => document.querySelector("[data-name=eps] [type=number]").value < before, eps);
  },
  BLOBS,
);
