import assert from "node:assert/strict";
import axe from "axe-core";
import { idle, inPage, SEVEN } from "./kit.mjs";

async function audit(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ rules: { "target-size": { enabled: true } } }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].target}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${where} is too wide`);
}

for (const [colorScheme, width] of [
  ["light", 1366],
  ["dark", 390],
]) {
  inPage(
    `every view passes axe and fits, ${colorScheme} at ${width} px`,
    async ({ page, draw, unfold, press, choose, sees, holds, open }) => {
      await draw(SEVEN);
      await press("Net");
      await sees(/The net has|the net has/);
      await audit(page, "Net");
      if (width < 640) await press("Menu");
      await choose("Method", "agglomerative");
      await holds("Summary", "10 clusters");
      for (const title of ["Settings", "More", "Quality", "Teach it", "How it reads"]) await unfold(title);
      await sees(/Rows by cluster/);
      await audit(page, "Cluster");
      const sizes = await page
        .locator("select, input")
        .evaluateAll((all) => all.map((own) => getComputedStyle(own).fontSize));
      assert.ok(width > 640 || sizes.every((size) => Number.parseFloat(size) >= 16), "iOS zooms in on smaller fields");
      for (const dialog of ["Lessons", "Share", "Export"]) {
        await press(dialog);
        await audit(page, dialog);
        await press("Close");
      }
      await press("Cars");
      for (const tab of ["Map", "Tree", "Rows", "Columns", "How many?", "Report"]) {
        await press(tab);
        await idle(page);
        await audit(page, tab);
      }
      await press("Digits");
      await press("Read");
      await sees(/True class/);
      await audit(page, "Read");
      await open("own.csv", "x,y,kind\n1,2,a\n2,1,a\n8,9,b\n9,9,b\n");
      await press("Columns and format…");
      await sees(/4 rows and 3 columns/);
      await audit(page, "the table's preview");
      await press("Close");
      await press("Compare");
      for (const tab of ["Side by side", "Methods × shapes", "Grid of runs", /^Lundborg/])
        await press(tab).then(() => audit(page, tab));
      await press("Lessons");
      await press(/^Trees and linkages/);
      await press("A and B");
      await audit(page, "a lesson");
      for (const name of ["Lessons", /^Homework/]) await press(name);
      await audit(page, "homework");
      await press("Edit");
      await sees("The page below is this step's set-up.");
      await audit(page, "the editor");
    },
    { colorScheme, viewport: { width, height: 768 } },
  );
}

inPage("the map's tools work by keyboard", async ({ press, map, holds, sees }) => {
  await press("Paint");
  await holds("Summary", /^0 rows/);
  for (const key of ["Space", "ArrowRight", "ArrowRight", "ArrowDown", "Space"]) await map.press(key);
  await holds("Summary", /^13 rows/);
  await press("Lasso");
  for (const key of [
    "ArrowLeft",
    "ArrowLeft",
    "Space",
    ...["Right", "Down", "Left"].flatMap((way) => Array(8).fill(`Arrow${way}`)),
    "Space",
  ])
    await map.press(key);
  await sees("Selected rows");
});
