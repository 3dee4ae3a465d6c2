import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { inPage, PAGE } from "./kit.mjs";

/** A claim in bold must be on the page. Its figures may be rounded, so "80%" holds for 80.4%. */
function isOnPage(claims) {
  const text = document.querySelector("main").innerText.replace(/\s+/g, " ");
  const chosen = document.querySelector(".cards > [aria-pressed=true]")?.innerText;
  const rounded = (words) => words.replace(/\d+\.\d+/g, (number) => Math.round(number));
  return claims.every((claim) => {
    const whole = new RegExp(`(?<![\\d.,])${claim.replace(/[.?()+]/g, "\\$&")}(?!\\d)`);
    const place = /% right/.test(claim) ? (chosen ?? "") : text;
    return whole.test(place) || whole.test(rounded(place));
  });
}

for (const file of readdirSync("www/lessons")) {
  const [opening, ...steps] = readFileSync(`www/lessons/${file}`, "utf8").split(/^## /m);
  const title = opening.match(/^# (.*)/)[1];
  inPage(`what “${title}” claims really happens`, async ({ page, press, sees }) => {
    await press("Lessons");
    await page.getByRole("button", { name: title }).click();
    for (const [index, step] of steps.entries()) {
      const claims = [...step.matchAll(/\*\*(.+?)\*\*/g)].map(([, claim]) => claim);
      const [answer, button] = [step.match(/^- \[x\] (.*)/m)?.[1], step.match(/[Pp]ress _([^_]+)_/)?.[1]];
      assert.ok(claims.length, `step ${index + 1} claims nothing`);
      if (answer) await press(answer).then(() => sees("✓ Right."));
      await page.locator("main[aria-busy=false], main:not([aria-busy])").waitFor();
      if (button) await press(button);
      await page
        .waitForFunction(isOnPage, claims)
        .catch(async () => assert.fail(`${claims} is not in: ${await page.locator("main").innerText()}`));
      await press(index + 1 < steps.length ? "Next" : "Finish");
    }
  });
}

inPage("a lesson is written in the page, and then taken", async ({ press, named, choose, holds, sees, save }) => {
  await press("Lessons");
  await press("Write a lesson");
  await press("Rings");
  await choose("Method", "divisive");
  await holds("Summary", "3 clusters");
  await named("A question to predict (optional)").fill("Rings?");
  await named("The right answer").fill("No");
  await named("Wrong answers, one on each line").fill("Yes");
  await press("Add as a step");
  await sees(/1 step\./);
  assert.match(
    String(await save("Save Markdown")),
    /Rings\?\n\n- \[x\] No\n- \[ \] Yes\n\n```clusterpad\n\{"version":3,/,
  );
  await press("Iris");
  await press("Try and share");
  await holds("Summary", "1,500 rows, 2 columns, 1 cluster");
  await press("Yes");
  await sees("✗ The answer is: No.");
  await holds("Summary", "3 clusters");
});

inPage("a lesson in version 1 opens, and its HTML stays inert", async ({ page, press, open, sees, holds }) => {
  await press("Lessons");
  await open("lesson.md", readFileSync("tests/fixtures/lesson-1.md"), "Open a lesson");
  await holds("Summary", "150 rows, 4 columns, 4 clusters");
  await sees(/<script>fail\(\)<\/script>/);
  assert.equal(await page.locator(".lesson :is(script, img, a[href^=javascript])").count(), 0);
});

for (const version of [1, 2, 3]) {
  inPage(
    `a lesson in version ${version} keeps its table's columns`,
    async ({ press, open, holds }) => {
      await holds("Summary", "26 rows");
      await press("Lessons");
      await open("lesson.md", readFileSync(`tests/fixtures/table-lesson-${version}.md`), "Open a lesson");
      await holds("Summary", "25 rows, 4 columns, 3 clusters");
    },
    { url: `${PAGE}#${readFileSync("tests/fixtures/table-link-2.txt", "utf8").trim()}` },
  );
}
