import assert from "node:assert/strict";
import { inPage, SEVEN, threeGroups } from "./kit.mjs";

inPage(
  "opens playing, with nothing to scroll",
  async ({ page, holds, button, sees }) => {
    await holds("Summary", "9,000 rows");
    await button("Pause").waitFor();
    await sees(/A new node grew/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 768);
  },
  { reducedMotion: "no-preference" },
);

inPage("reads a drawn digit, and forgets it on Clear", async ({ draw, holds, press }) => {
  await draw(SEVEN);
  await holds("Reading", "7");
  await press("Clear");
  await holds("Reading", /^$/);
});

inPage("clusters an opened file, and keeps it when the next is bad", async ({ page, open, holds, choose }) => {
  await choose("Method", "kmeans");
  await open("own.csv", threeGroups(90));
  await holds("Summary", "90 rows, 2 columns, 3 clusters");
  await open("empty.csv", "");
  await page.getByRole("alert").filter({ hasText: /\w/ }).waitFor();
  await holds("Summary", "90 rows, 2 columns, 3 clusters");
});

inPage("stepping back shows the very same picture", async ({ press, choose, sees, map, finish, page, named }) => {
  const picture = async () => {
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
    return map.evaluate((canvas) => canvas.toDataURL());
  };
  await press("Blobs");
  await choose("Method", "kmeans");
  await finish();
  await named("Position in the run").fill("0");
  await press(/Assign rows/);
  await sees("Every row joined its nearest centre.");
  const assigned = await picture();
  await press(/Move centres/);
  await sees("Each centre moved to the mean of its rows.");
  assert.notEqual(await picture(), assigned);
  await press("Step back");
  await sees("Every row joined its nearest centre.");
  assert.equal(await picture(), assigned);
});

inPage(
  "a bad setting is told of until it is corrected, and Cancel leaves the earlier result",
  async ({ page, press, choose, unfold, type, holds, sees, named }) => {
    await press("Letters");
    await choose("Method", "kmeans");
    await holds("Summary", "26 clusters");
    await unfold("Settings");
    await type("Clusters", 0);
    await sees(/is 0, but must be a whole number/);
    await holds("Summary", "20,000 rows, not clustered.");
    await type("Clusters", 26);
    await holds("Summary", "26 clusters");
    assert.equal(await page.getByRole("alert").filter({ hasText: /\w/ }).count(), 0);
    await unfold("More");
    await type("Starts", 3);
    await sees(/^Kept start/);
    await type("Clusters", 3000);
    await press("Cancel");
    await holds("Summary", "26 clusters");
    assert.equal(await named("Clusters").inputValue(), "26");
  },
);

inPage(
  "shows the row under the pointer, and features can be switched off",
  async ({ page, press, choose, map, holds, unfold, named }) => {
    await choose("Method", "divisive");
    await press("Letters");
    await holds("Summary", "16 columns");
    await map.hover();
    await page.getByRole("tooltip").filter({ hasText: "Width" }).waitFor();
    await unfold("Features");
    await named("Width").uncheck();
    await holds("Summary", "15 columns");
  },
);
