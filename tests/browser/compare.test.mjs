import { inPage } from "./kit.mjs";

inPage("two runs stand side by side, and a grid's cell opens its run", async ({ page, press, holds, sees }) => {
  await press("Rings");
  await press("Compare");
  await page.getByRole("region", { name: "First run" }).getByText("100.0%").waitFor();
  await page
    .getByRole("region", { name: "Second run" })
    .getByText(/3 clusters/)
    .waitFor();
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
});

inPage("one button repeats the thesis", async ({ page, press }) => {
  await press("Compare");
  await press(/^Lundborg/);
  await press("Repeat the experiments");
  await page.getByRole("row", { name: /^Digits.*7\.3 9\.\d\d/ }).waitFor({ timeout: 120_000 });
});
