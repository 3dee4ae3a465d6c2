import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { idle, inPage, linkTo, PAGE, SEVEN, saved, threeGroups } from "./kit.mjs";

const contentsOf = (link) => String(inflateSync(Buffer.from(link.split("#v3.")[1], "base64url")));
const reopen = async (page, link) => page.goto("about:blank").then(() => page.goto(link));

inPage(
  "the address holds the run, its step, the user's changes and the drawing",
  async ({ page, draw, press, choose, drag, map, holds, sees, named }) => {
    await draw(SEVEN);
    await press("Blobs");
    await choose("Method", "kmeans");
    await holds("Summary", "5 clusters");
    await press("Centres");
    await drag(map, [[0.55, 0.8]]);
    await holds("Summary", "6 clusters");
    await press("Step back");
    await sees(/Each centre moved/);
    const [summary, counter] = [await named("Summary").textContent(), await page.locator(".counter").textContent()];
    await page.waitForFunction(() => history.state.state.changes.length && history.state.state.step);
    await reopen(page, page.url());
    await holds("Summary", summary);
    await sees(counter);
    await press("Digits");
    await holds("Reading", "7");
  },
);

inPage("Back and Forward go through the user's choices", async ({ page, press, holds }) => {
  for (const name of ["Iris", "Wine"]) {
    await press(name);
    await page.waitForFunction((name) => history.state.state.source.name === name, name.toLowerCase());
  }
  await page.goBack();
  await holds("Summary", "150 rows");
  await page.goForward();
  await holds("Summary", "178 rows");
});

inPage(
  "a link in version 1 opens whole",
  async ({ page, holds, sees, button, named }) => {
    await holds("Summary", "13 rows, 2 columns, 3 clusters");
    await sees("“kept.csv” stays in this tab");
    assert.ok(await named("Method").isDisabled());
    assert.equal(await page.getByText("Quality").count(), 0);
    await button("Digits").click();
    await holds("Reading", "+");
  },
  { url: `${PAGE}#${readFileSync("tests/fixtures/link-1.txt", "utf8").trim()}` },
);

// The table's roles are guessed otherwise now, while the link counts the features that it had then.
for (const version of [1, 2, 3]) {
  inPage(
    `a link in version ${version} keeps the columns that its ticks, axes and added rows refer to`,
    async ({ page, holds, named, press, save, unfold }) => {
      await holds("Summary", "26 rows, 3 columns, 2 clusters");
      assert.deepEqual(await Promise.all(["x", "y"].map((axis) => named(axis).locator(":checked").textContent())), [
        "fee",
        "miles",
      ]);
      await unfold("Features");
      assert.equal(await page.getByRole("checkbox", { name: "Stn_No" }).isChecked(), false);
      await press("Export");
      assert.match(String(await save("rows.csv")), /\n,5600,,4,,70,2,,\d\r\n,5700,,5,,80,3,,\d\r\n$/);
    },
    { url: `${PAGE}#${readFileSync(`tests/fixtures/table-link-${version}.txt`, "utf8").trim()}` },
  );
}

inPage(
  "a link and a lesson's step store a table's reading and roles",
  async ({ open, holds, press, named, save, sees }) => {
    await open("own.csv", "Title\n\nname;x;y\na;1,5;-999\nb;2;-999\nc;4;3\nd;7;1\n");
    await holds("Summary", "4 rows");
    await press("Share");
    await named("Include “own.csv”").check();
    await sees(/can read all of it/);
    const { source } = JSON.parse(contentsOf(await named("Link").inputValue())).state;
    assert.deepEqual(source.roles, ["name", "feature", "feature"]);
    assert.deepEqual(
      [source.reading.separator, source.reading.decimal, source.reading.header, source.reading.columns[2]],
      ["semicolon", "comma", 3, { kind: "number", missing: ["-999"] }],
    );
    for (const button of ["Close", "Lessons", "Write a lesson", "Add as a step"]) await press(button);
    await named("Step title").waitFor();
    assert.deepEqual(JSON.parse(String(await save("Save Markdown")).match(/^\{.*"source".*/m)[0]).source, source);
  },
);

for (const [hash, words] of [
  ["v1.eJyrVg", /damaged/],
  ["nonsense%", /damaged/],
  ["v4.abc", /later version/],
]) {
  inPage(
    `the link #${hash} gets a message and a working page`,
    async ({ sees, holds }) => {
      await sees(words);
      await holds("Summary", "9,000 rows");
    },
    { url: `${PAGE}#${hash}` },
  );
}

inPage(
  "a table is shared only when chosen, and the saved page works offline",
  async ({ page, open, holds, press, named, save, choose, sees }) => {
    await choose("Method", "kmeans");
    await open("secret.csv", threeGroups(90));
    await holds("Summary", "90 rows");
    await page.waitForFunction(() => history.state.state.source.kind === "table");
    await press("Share");
    for (const link of [page.url(), await named("Link").inputValue()])
      assert.doesNotMatch(contentsOf(link), /secret|files/);
    await named("Include “secret.csv”").check();
    await sees(/can read all of it/);
    await named("Data").uncheck();
    await named("Title").fill("Week <3>");
    assert.match(await named("Embed code").inputValue(), /title="Week &#60;3&#62;"/);
    await page.getByText("Preview").click();
    await page
      .frameLocator("iframe")
      .getByText(/90 rows/)
      .waitFor();
    const file = saved("lesson.html", await save("Save page"));
    await page.context().setOffline(true);
    await page.goto(file);
    await holds("Summary", "90 rows, 2 columns, 3 clusters");
    assert.equal(await page.title(), "Week <3>");
    assert.equal(await page.getByLabel("Open a table").count(), 0);
    await press("Share");
    assert.match(String(await save("Save page")), /<title>Week &#60;3&#62;</);
  },
);

inPage("a text of the user's goes in no link by way of a lesson", async ({ page, press, named, open, sees }) => {
  await press("Iris");
  await press("Lessons");
  const state = { version: 1, read: { texts: [{ name: "Diary", class: "", body: "a secret" }] } };
  await open("mine.md", `# Mine\n\n## One\n\n\`\`\`clusterpad\n${JSON.stringify(state)}\n\`\`\``, "Open a lesson");
  await press("Share");
  await sees("Include my texts");
  for (const link of [await named("Link").inputValue(), page.url()].filter((link) => link.includes("#v3."))) {
    assert.doesNotMatch(String(inflateSync(Buffer.from(link.split("#v3.")[1], "base64url"))), /secret/);
  }
});

inPage(
  "what is locked or hidden stays so everywhere",
  async ({ page, holds, named, press, drag, button }) => {
    await holds("Summary", "3 clusters");
    await named("Cut of the dendrogram").press("ArrowDown");
    await drag(named("Cut of the dendrogram"), [
      [0.5, 0.2],
      [0.5, 0.8],
    ]);
    await idle(page);
    await holds("Summary", "3 clusters");
    assert.equal(await page.getByText(/drop|Open a table/i).count(), 0);
    await press("Compare");
    await page
      .getByText(/150 rows/)
      .nth(1)
      .waitFor();
    await idle(page);
    assert.doesNotMatch(await page.locator("main").innerText(), /ARI|Purity|Grid of runs/);
    await press("About");
    await button("Delete my data…").waitFor();
    assert.match(
      await named("Licences and credits").textContent(),
      /Permission is hereby granted.*Alpaydin.*encoding_rs.*preact/s,
    );
  },
  {
    url: linkTo({
      source: { kind: "sample", name: "iris" },
      options: { method: "agglomerative", k: 3 },
      compare: { tab: "grid" },
      parts: { method: "locked", data: "locked", quality: "hidden" },
    }),
  },
);

inPage(
  "a link from a saved lesson shows what it promises, keeps the locks and drops the host's query",
  async (user) => {
    const { page, open, holds, press, named, save, sees } = user;
    await open("class.csv", threeGroups(90));
    await holds("Summary", "90 rows");
    for (const name of ["Lessons", "Write a lesson", "Add as a step", "Share"]) await press(name);
    await sees(/cannot be shared without it/);
    assert.equal(await page.getByRole("button", { name: "Save lesson" }).count(), 0);
    for (const tick of ["Include “class.csv”", "Lock Method and settings"]) await named(tick).check();
    await page.goto(`${saved("hosted.html", await save("Save lesson"))}?_xsrf=token`);
    await press("Share");
    await sees(/It came with this page/);
    const link = await named("Link").inputValue();
    assert.doesNotMatch(link + contentsOf(link), /token|files/);
    await reopen(page, link);
    await holds("Summary", "90 rows");
    await sees("My lesson, 1 of 1");
    assert.ok(await named("Method").isDisabled());
  },
);
