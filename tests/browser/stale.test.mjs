// What is on screen, and what is exported, is about what was asked for.
import assert from "node:assert/strict";
import { inPage, linkTo, MOVING, threeGroups } from "./kit.mjs";

const moving = (title, use) => inPage(title, use, MOVING);

moving("a second file of the same shape has its own names and axis", async ({ open, sees, press, save, finish }) => {
  await open("a.csv", "name,x,y\nAnna,1,2\nBo,2,4\nCy,9,6\n");
  await sees(/“a.csv” stays/);
  await open("b.csv", "name,x,y\nDag,101,2\nEva,102,4\nFia,109,6\n");
  await sees(/“b.csv” stays/);
  await finish();
  await press("Export");
  const svg = String(await save("map.svg"));
  assert.ok(svg.includes(">Dag<") && svg.includes(">104<") && !svg.includes("Anna"));
});

moving("an export waits for the new table", async ({ open, holds, press, save, choose }) => {
  await choose("Method", "kmeans");
  await press("Iris");
  await holds("Summary", "150 rows");
  await open("large.csv", threeGroups(200_000));
  await press("Export");
  assert.equal(
    String(await save("rows.csv"))
      .trim()
      .split("\n").length,
    200_001,
  );
});

moving("a table that is too large for the method stays, with the offer of a sample that can be ended", async (user) => {
  const { page, open, holds, press, choose, sees, finish } = user;
  await choose("Method", "agglomerative");
  await open("large.csv", threeGroups(240_000));
  await holds("Summary", "240,000 rows, not clustered.");
  await sees(/Merging takes at most 200,000 rows/);
  await press("Use 200,000 random rows");
  await page.reload();
  await page.getByText("Building the tree").waitFor();
  await press("Cancel");
  await holds("Summary", "200,000 rows, not clustered. A random sample of the 240,000 rows.");
  await press("Use 10,000 random rows");
  await finish();
  await holds("Summary", "10,000 rows, 2 columns, 3 clusters");
  await press("Use all rows");
  await holds("Summary", "240,000 rows, not clustered.");
});

moving("classes that were unticked in Read are told of in Cluster", async ({ press, unfold, named, holds, finish }) => {
  await press("Iris");
  await press("Read");
  await unfold("Classes");
  await named("setosa").last().uncheck();
  await press("Cluster");
  await finish();
  await holds("Summary", /^100 rows.*Only 2 of the 3 classes/);
  await press("Use all classes");
  await holds("Summary", /^150 rows/);
});

moving("Settings follow a centre and a cut, and a selection goes with its cluster", async (user) => {
  const { page, press, choose, finish, unfold, drag, map, holds, named, type, sees } = user;
  await press("Blobs");
  await choose("Method", "kmeans");
  await unfold("Settings");
  await finish();
  await press("Centres");
  await drag(map, [[0.55, 0.8]]);
  await holds("Summary", "6 clusters");
  assert.equal(await named("Clusters").inputValue(), "6");
  await choose("Method", "agglomerative");
  await finish();
  await named("Cut of the dendrogram").press("ArrowDown");
  await holds("Summary", "7 clusters");
  assert.equal(await named("Clusters").inputValue(), "7");
  await page.getByTitle(/^Cluster 5,/).click();
  await sees(/What sets them apart/);
  await type("Clusters", 2);
  await finish();
  assert.equal(await page.getByRole("heading", { name: "Cluster 5" }).count(), 0);
  await page.keyboard.press("Control+z");
  await holds("Summary", "7 clusters");
});

const ENDLESS = { method: "growing-gas", signals: 1e7, maxNodes: 1000, insertEvery: 10 };

inPage(
  "a long run shows its first steps, says how long it will take, and offers a sample",
  async ({ page, sees, press, holds }) => {
    await sees(/Growing the gas… about \d+ (seconds|minutes) left/);
    await page.locator("main[aria-busy=true] footer .sentence", { hasText: /signal|node/i }).waitFor();
    await press("Use 10,000 random rows");
    await press("Cancel");
    await holds("Summary", "10,000 rows, not clustered. A random sample of the 20,000 rows.");
    await press("Compare");
    const opacityOf = (name) =>
      `getComputedStyle(document.querySelector('[aria-label="${name}"] canvas') ?? document.body).opacity`;
    await page.waitForFunction(`${opacityOf("First run")} < 0.5 && ${opacityOf("Second run")} > 0.9`);
  },
  { ...MOVING, url: linkTo({ source: { kind: "sample", name: "letters" }, options: ENDLESS }) },
);

inPage(
  "a run that is still being computed shows its lines and its step, and can be paused",
  async ({ page, sees, press }) => {
    const counter = page.locator(".counter");
    await sees(/^step [1-9]\d* of …$/);
    await page.locator("main[aria-busy=true] .pseudocode [aria-current]").first().waitFor();
    if (await page.locator(".play", { hasText: "Play" }).count()) await press("Play");
    await press("Pause");
    const progress = () => page.locator(".map progress").evaluate(({ value }) => value);
    const goesOn = async () => {
      await page.waitForTimeout(1200);
      await page.waitForFunction((was) => document.querySelector(".map progress").value > was, await progress());
    };
    await goesOn();
    const paused = await counter.textContent();
    await goesOn();
    assert.equal(await counter.textContent(), paused);
    await press("Play");
    await counter.filter({ hasNotText: paused }).waitFor();
  },
  { ...MOVING, url: linkTo({ source: { kind: "sample", name: "letters" }, options: ENDLESS }) },
);
