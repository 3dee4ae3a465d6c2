import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { inPage, PAGE, saved } from "./kit.mjs";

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
  inPage(`what “${title}” claims really happens`, async ({ page, press, sees, type }) => {
    await press("Lessons");
    await page.getByRole("button", { name: title }).click();
    const isMarked = (step) => step.includes('"marks"');
    if (steps.some(isMarked)) await type("Your name", "Student A");
    for (const [index, step] of steps.entries()) {
      const claims = [...step.matchAll(/\*\*(.+?)\*\*/g)].map(([, claim]) => claim);
      const [answer, button] = [step.match(/^- \[x\] (.*)/m)?.[1], step.match(/[Pp]ress _([^_]+)_/)?.[1]];
      assert.ok(claims.length, `step ${index + 1} claims nothing`);
      if (answer && !isMarked(step)) await press(answer).then(() => sees("✓ Right."));
      await page.locator("main[aria-busy=false], main:not([aria-busy])").waitFor();
      if (button) await press(button);
      await page
        .waitForFunction(isOnPage, claims)
        .catch(async () => assert.fail(`${claims} is not in: ${await page.locator("main").innerText()}`));
      await press(index + 1 < steps.length ? "Next" : /^(Finish|Hand in)$/);
    }
  });
}

inPage("steps are written, moved and removed, and the saved lesson has them all, from the first", async (user) => {
  const { page, press, named, choose, holds, sees, save } = user;
  const add = async (title, text = "") => {
    await press("Add as a step");
    await page.waitForFunction(() => document.querySelector("[aria-label='Step title']")?.value === "");
    await named("Step title").fill(title);
    await named("Step text").fill(text);
  };
  for (const name of ["Lessons", "Write a lesson", "Iris"]) await press(name);
  await add("Flowers", "# Not the title\n\n## Nor a step, at $5 or $10");
  await add("Spare");
  await press("Wine");
  await press("Keep it for step 2");
  await press("Step 1");
  await holds("Summary", "150 rows");
  await press("Step 2");
  await holds("Summary", "178 rows");
  await press("Remove");
  await press("Rings");
  await choose("Method", "divisive");
  await add("Rings", "Is $\\sqrt{x^2}$ enough?");
  await choose("Question", "choice");
  await named("Answer 1").fill("Yes");
  await named("Answer 2").fill("No");
  await named("Answer 2 is right").check();
  await press("Move the step earlier");
  await press("Step 2");
  await holds("Summary", "150 rows");
  assert.match(String(await save("Save Markdown")), /^# My lesson\n[^#]*## Rings\n\nIs.*\n\n- \[ \] Yes\n- \[x\] No\n/);

  await press("Share");
  await page.goto(saved("lesson.html", await save("Save lesson")));
  await sees("My lesson, 1 of 2");
  await holds("Summary", "1,500 rows, 2 columns, 1 cluster");
  assert.equal(await page.locator(".lesson math msqrt").count(), 1);
  await press("Yes");
  await sees("✗ The answer is: No.");
  await holds("Summary", "3 clusters");
  await press("Next");
  await sees("Nor a step, at $5 or $10");
  await holds("Summary", "150 rows");
  await press("Previous");
  await sees("✗ The answer is: No.");
  await holds("Summary", "1,500 rows, 2 columns, 3 clusters");
});

inPage("a question in Read waits there, and Previous shows no later result", async ({ page, press, sees }) => {
  for (const name of ["Iris", "Lessons", /^Deciding early/, "Next"]) await press(name);
  await sees("The result appears once you have answered.");
  await press("Next");
  await press("More mistakes");
  await sees(/1\.02 measurements on average|86.*right/);
  await press("Previous");
  await sees("The result appears once you have answered.");
  assert.equal(await page.locator("main.read-view .cards").count(), 0);
});

inPage("Markdown holds the user's texts only if they ask", async ({ press, open, save, sees }) => {
  const state = {
    version: 3,
    view: "read",
    read: { open: "texts", texts: [{ name: "Diary", class: "", body: "a secret" }] },
  };
  await press("Lessons");
  await open("mine.md", `# Mine\n\n## One\n\n\`\`\`clusterpad\n${JSON.stringify(state)}\n\`\`\``, "Open a lesson");
  await press("Edit");
  assert.doesNotMatch(String(await save("Save Markdown")), /secret/);
  await sees(/texts from Read are left out/);
  assert.match(String(await save("Save it with my texts")), /a secret/);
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
