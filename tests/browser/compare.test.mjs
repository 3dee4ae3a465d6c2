import assert from "node:assert/strict";
import { inPage } from "./kit.mjs";

inPage("two runs stand side by side, and a grid's cell opens its run", async ({ page, press, holds, sees }) => {
  await press("Rings");
  await press("Compare");
  await page.getByRole("region", { name: "First run" }).getByText("100.0%").waitFor();
  await page
    .getByRole("region", { name: "Second run" })
    .getByText(/3 clusters/)
    .waitFor();
  await sees(
    /The ARI between the two runs is 0\.\d\d\. With their clusters paired off, they differ on [\d,]+ of the 1,500/,
  );
  await press("Drop a feature");
  await press("Run");
  await page.getByRole("row", { name: /Without y.*to/ }).waitFor();
  await press("Grid of runs");
  await press("Run");
  await page
    .getByRole("row", { name: /k-means, Manhattan/ })
    .getByRole("button")
    .nth(1)
    .click();
  await holds("Summary", "6 clusters");
  await sees(/settled after/);
  await sees(/This is seed \d, whose ARI is .*: the middle one of 5 runs/);
  await press("Compare");
  await page.getByLabel("Growing neural gas").check();
  await page.getByLabel("Score").selectOption("silhouette");
  assert.equal(await page.getByRole("columnheader", { name: "Its own k" }).count(), 3);
  await press("Methods × shapes");
  await press("Spectral on Moons: ARI 1.00");
  await holds("Summary", "800 rows, 2 columns, 2 clusters");
});

inPage("one button repeats the thesis", async ({ page, press }) => {
  await press("Compare");
  await press(/^Lundborg/);
  await press("Repeat the experiments");
  await page.getByRole("row", { name: /^Digits.*7\.3 9\.\d\d/ }).waitFor({ timeout: 120_000 });
});
