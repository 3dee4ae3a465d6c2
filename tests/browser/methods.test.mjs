import assert from "node:assert/strict";
import { inPage } from "./kit.mjs";

const LAST_WORDS = {
  auto: /Chose/,
  kmeans: /No row changed cluster/,
  kmedoids: /No swap lowers/,
  hdbscan: /had the most stability/,
  spectral: /has clustered the embedding/,
  agglomerative: /merged at height/,
  divisive: /largest error split/,
  xmeans: /best overall BIC/,
  "growing-gas": /error has stopped falling/,
  "neural-gas": /After 19,500 signals/,
  som: /After 18,150 signals/,
  spheres: /has settled/,
  dbscan: /Every core row is in a cluster/,
  mixture: /likelihood has stopped rising/,
};

inPage("every method runs to its end", async ({ page, named, press, choose, finish, holds }) => {
  await press("Blobs");
  const methods = await named("Method")
    .locator("option")
    .evaluateAll((options) => options.map(({ value }) => value));
  assert.ok(methods.length >= 8);
  for (const method of methods) {
    await choose("Method", method);
    await finish();
    await holds("Summary", /750 rows, 2 columns, 5 clusters/);
    // A refused method must not pass on the result of the one before.
    assert.equal(await named("Method").inputValue(), method);
    assert.equal(await page.getByRole("alert").filter({ hasText: /\w/ }).count(), 0, method);
    assert.match(await page.locator(".sentence").textContent(), LAST_WORDS[method]);
  }
});

inPage("X-means shows each tried split and the BIC curve", async ({ press, choose, finish, sees, page }) => {
  await press("Blobs");
  await choose("Method", "xmeans");
  await finish();
  await press("Back to the start");
  await press(/Try splits/);
  await sees("BIC split");
  await press(/Split, refine/);
  await page.getByRole("img", { name: /Overall BIC/ }).waitFor();
});

inPage(
  "centres can be added, dragged and removed",
  async ({ press, named, choose, map, drag, holds, finish, sees }) => {
    await press("Blobs");
    await choose("Method", "kmeans");
    await finish();
    await press("Centres");
    await drag(map, [[0.55, 0.8]]);
    await holds("Summary", "6 clusters");
    await press("Back to the start");
    await press("Undo");
    await holds("Summary", "5 clusters");
    await press("Back to the start");
    for (const _ of [2, 3, 4, 5]) await press(/Pick a centre/);
    await sees("5 centres placed");
    await drag(map, [[0.55, 0.8]]);
    await sees("You added a centre.");
    await finish();
    await holds("Summary", "6 clusters");
    await named("Position in the run").fill("1");
    await sees("You added a centre.");
    await drag(map, [
      [0.55, 0.8],
      [0.5, 1.05],
    ]);
    await sees("You removed a centre.");
    await finish();
    await holds("Summary", "5 clusters");
  },
);

inPage(
  "painted points are clustered, and outlast a change of method",
  async ({ press, map, drag, holds, choose, named }) => {
    await press("Paint");
    await holds("Summary", /^0 rows/);
    await drag(map, [
      [0.3, 0.2],
      [0.3, 0.8],
    ]);
    await holds("Summary", "1 cluster");
    await drag(map, [
      [0.7, 0.2],
      [0.7, 0.8],
    ]);
    await holds("Summary", "2 clusters");
    const rows = (await named("Summary").textContent()).split(",")[0];
    await choose("Method", "agglomerative");
    await holds("Summary", `${rows}, 2 columns, 3 clusters`);
  },
);

inPage(
  "the cut is dragged, and a branch, a cluster or a region selected",
  async ({ page, press, choose, named, drag, holds, map, sees }) => {
    await press("Penguins");
    await choose("Method", "agglomerative");
    await holds("Summary", "3 clusters");
    await drag(named("Cut of the dendrogram"), [
      [0.5, 0.6],
      [0.5, 0.2],
    ]);
    await holds("Summary", "2 clusters");
    await named("Cut of the dendrogram").press("ArrowDown");
    await holds("Summary", "3 clusters");
    await drag(named("Cut of the dendrogram"), [[0.5, 0.88]]);
    await sees("Selected rows");
    await page.getByTitle(/^Cluster 1,/).click();
    await sees(/What sets them apart/);
    await press("Lasso");
    await drag(map, [
      [0.01, 0.01],
      [0.9, 0.01],
      [0.99, 0.99],
      [0.01, 0.99],
    ]);
    await sees(/^344 rows, 44\.2% of them “Adelie”/);
  },
);

inPage(
  "a sphere is placed and resized by hand, within edited bounds",
  async ({ press, choose, unfold, map, drag, sees, type, holds }) => {
    await press("Towns");
    await choose("Method", "spheres");
    await unfold("Settings");
    await choose("Spheres are placed", "stream");
    await holds("Summary", "252 rows");
    await unfold("Bounds");
    await type("People to", 5_000_000);
    await sees("yours");
    await choose("Spheres are placed", "hand");
    await sees(/Place a sphere in the map/);
    await drag(map, [[0.33, 0.6]]);
    await sees(/settled: radius 12%/);
    await press("Back to the start");
    await press(/Your change/);
    await sees(/You placed sphere 1/);
    await drag(map, [
      [0.432, 0.6],
      [0.6, 0.6],
    ]);
    await press("Skip to the end");
    await sees(/settled: radius 3\d/);
  },
);

inPage(
  "a drawing joins the digits as a row, and the matrix opens its cells",
  async ({ draw, press, holds, unfold, page, sees }) => {
    await draw([
      [0.5, 0.2],
      [0.5, 0.8],
    ]);
    await press("Add as a row");
    await holds("Summary", "9,001 rows");
    await unfold("Quality");
    await page.locator(".matrix td button").first().click();
    await sees(/100\.0% of them “0”/);
  },
);

inPage("a picture's colours are reduced", async ({ page, choose, sees, open, press }) => {
  await choose("Method", "kmeans");
  await press("Picture");
  await sees("24 → 3");
  await open("shot.png", await page.screenshot(), "Open a picture");
  await sees(/“shot.png”/);
  await sees(/^60,\d\d\d rows, 3 columns, 8 clusters/);
});

inPage(
  "a t-SNE map forms while it is watched",
  async ({ press, choose, sees, holds }) => {
    await press("Wine");
    await holds("Summary", "178 rows");
    await choose("Axes", "map");
    await sees(/The t-SNE map forms/);
  },
  { reducedMotion: "no-preference" },
);
