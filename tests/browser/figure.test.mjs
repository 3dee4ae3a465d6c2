// One live figure: in a frame, as an element, and in a notebook's output.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { load } from "../../pkg/index.js";
import { idle, inPage, linkTo, MOVING, SEVEN, saved, visitor } from "./kit.mjs";

saved("element.js", readFileSync("pkg/element.js"));
const notes = (name, body) => saved(name, `<!doctype html><script src="element.js"></script>${body}`);
const tag = (attributes, inside = "") => `<cluster-pad ${attributes}>${inside}</cluster-pad>`;

const ONE_ROW = linkTo({
  source: { kind: "sample", name: "ten", most: 1 },
  options: { method: "kmeans", k: 1 },
}).split("#")[1];

/** Runs in the page: what sticks out of the figure, or leaves its picture too little room. */
function misfits(figure) {
  const box = figure.getBoundingClientRect();
  const outside = [...figure.querySelectorAll("canvas, button, input, select, .sentence, .pad")].filter((part) => {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    return width && (left < box.left || top < box.top || right > box.right || bottom > box.bottom);
  });
  const isCramped = figure.querySelector(".stage").clientHeight < 0.4 * box.height;
  return [...outside.map(({ outerHTML }) => outerHTML.slice(0, 80)), ...(isCramped ? ["the stage"] : [])];
}

inPage(
  "a figure fits every frame from 320×240 up",
  async ({ page, holds }) => {
    for (const [controls, more] of [
      [["k"]],
      [["k", "init", "timeline", "method"]],
      [["tools", "seed"]],
      [
        ["k", "linkage"],
        { tab: "tree", source: { kind: "sample", name: "cars" }, options: { method: "agglomerative" } },
      ],
      [["pad", "k", "timeline"], { source: { kind: "sample", name: "capitals" } }],
    ]) {
      await page.goto(linkTo({ source: { kind: "sample", name: "blobs" }, figure: { controls }, ...more }));
      await page.locator(".live-figure[aria-busy=false]").waitFor();
      await holds("Summary", "rows");
      for (const [width, height] of [
        [320, 240],
        [600, 400],
        [320, 700],
        [1200, 240],
      ]) {
        await page.setViewportSize({ width, height });
        assert.deepEqual(await page.locator(".live-figure").evaluate(misfits), [], `${controls} at ${width}×${height}`);
        const extent = await page.evaluate(() => [
          document.documentElement.scrollWidth,
          document.documentElement.scrollHeight,
        ]);
        assert.deepEqual(extent, [width, height]);
      }
    }
  },
  { url: "about:blank", ...MOVING },
);

inPage(
  "ten elements share one worker, start when seen, and leave their host alone",
  async ({ page }) => {
    const figure = (index) => visitor(page, page.locator("cluster-pad").nth(index));
    await figure(0).holds("Summary", "750 rows, 2 columns, 2 clusters");
    assert.equal(await page.locator("cluster-pad").last().locator("canvas").count(), 0);
    for (let index = 1; index < 10; index++) {
      await page.locator("cluster-pad").nth(index).scrollIntoViewIfNeeded();
      await figure(index).holds("Summary", `${index + 2} clusters`);
    }
    assert.equal(page.workers().length, 1);
    await figure(9).map.hover();
    const scrolled = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, -200);
    await page.waitForFunction((before) => scrollY < before, scrolled);
    const colourOf = (part) => getComputedStyle(part).color;
    assert.notEqual(await page.locator(".sentence").first().evaluate(colourOf), "rgb(255, 0, 0)");
    const traces = () => [
      document.styleSheets.length,
      location.hash,
      history.state,
      localStorage.length,
      sessionStorage.length,
      typeof clusterpad,
    ];
    assert.deepEqual(await page.evaluate(traces), [1, "", null, 0, 0, "undefined"]);
  },
  {
    url: notes(
      "ten.html",
      `<style>* { color: red }</style>${Array.from({ length: 10 }, (_, index) => tag(`data="blobs" method="kmeans" k="${index + 2}"`)).join("")}`,
    ),
    ...MOVING,
  },
);

inPage(
  "an element takes a CSV or a property, follows its attributes, and tells its result",
  async ({ page, holds, sees }) => {
    const told = (count) =>
      page
        .waitForFunction((count) => results.length >= count && results.at(-1), count)
        .then((last) => last.jsonValue());
    const change = (edit) => page.locator("cluster-pad").evaluate(edit);
    assert.match(await told(1), /^2: (0,0,1,1|1,1,0,0)$/);
    await page.getByRole("slider", { name: /^Clusters/ }).press("ArrowRight");
    assert.match(await told(2), /^3:/);
    await change((element) => element.classList.add("wide"));
    await change((element) => document.body.prepend(element));
    await holds("Summary", "4 rows, 2 columns, 3 clusters");
    await change((element) => Object.assign(element, { data: [1, 2, 3, 50, 51].map((x) => ({ x, y: x % 2 })) }).id);
    await holds("Summary", "5 rows, 2 columns, 2 clusters");
    await change(
      (element) =>
        Object.assign(element, {
          data: [
            [1, 2],
            [2, 2],
            [9, 9],
          ],
        }).id,
    );
    await holds("Summary", "3 rows, 2 columns");
    await change((element) => Object.assign(element, { data: "iris" }).setAttribute("k", "4"));
    await holds("Summary", "150 rows, 4 columns, 4 clusters");
    const pad = await load();
    const expected = `4: ${pad.cluster(pad.sample("iris"), { method: "kmeans", k: 4 }).labels}`;
    await page.waitForFunction((expected) => results.at(-1) === expected, expected);
    await change((element) => element.setAttribute("controls", "<i>"));
    await sees("There is no control “<i>”");
  },
  {
    url: notes(
      "own.html",
      `<script>self.results = []; addEventListener("change", ({ detail }) => results.push(detail.count + ": " + detail.labels))</script>
      ${tag('method="kmeans" k="2" controls="k"', "\n        name;x;y\n        a;1,5;2\n        b;2;2\n        c;8;9\n        d;9;9,5\n      ")}`,
    ),
  },
);

inPage("Share previews a figure, and its element, snippet and file all show it", async (user) => {
  const { page, press, choose, named, holds, save, paint, draw } = user;
  for (const name of ["Share", "One figure"]) await press(name);
  await named("Drawing pad in the figure").check();
  const withPad = await save("Save figure");
  for (const name of ["Close", "Moons"]) await press(name);
  await choose("Method", "dbscan");
  for (const name of ["Share", "One figure"]) await press(name);
  for (const control of ["ε", "minPts"]) await named(`${control} in the figure`).check();
  await named("Preview")
    .getByRole("slider", { name: /^minPts/ })
    .waitFor();
  assert.match(
    await named("Element").inputValue(),
    /<cluster-pad data="moons" method="dbscan" controls="eps minRows" style/,
  );
  await press("Close");
  await paint(0.5, 0.5);
  const rows = (await named("Summary").textContent()).split(" ")[0];
  for (const name of ["Share", "One figure"]) await press(name);
  const [element, snippet] = [await named("Element").inputValue(), await save("Save snippet")];
  assert.equal(String(await save("Save element.js")), readFileSync("pkg/element.js", "utf8"));

  await page.goto(saved("pasted.html", element));
  await holds("Summary", `${rows} rows`);
  await page.goto(saved("output.html", `<meta charset="utf-8">${snippet}`));
  await visitor(page, page.frameLocator("iframe")).holds("Summary", `${rows} rows`);
  await page.goto(saved("figure.html", withPad));
  await draw(SEVEN);
  await holds("Reading", "7");
});

inPage(
  "on a scaled slide, the pointer finds its row and the keys stay in the figure",
  async ({ page, holds, map }) => {
    await holds("Summary", "1 row,");
    const { x, y, width, height } = await map.boundingBox();
    const cardAt = async (across, down) => {
      await page.mouse.move(x + across * width, y + down * height);
      await idle(page);
      return page.getByRole("tooltip").count();
    };
    assert.deepEqual([await cardAt(0.55, 0.42), await cardAt(0.55 / 1.8, 0.42 / 1.8)], [1, 0]);
    for (const key of ["ArrowRight", "PageDown"]) await map.press(key);
    assert.deepEqual(await page.evaluate(() => keys), ["PageDown"]);
  },
  {
    url: notes(
      "slide.html",
      `<script>self.keys = []; addEventListener("keydown", ({ key }) => keys.push(key))</script>
      <div style="scale: 1.8; transform-origin: 0 0; width: 400px">${tag(`state="${ONE_ROW}" style="height: 300px"`)}</div>`,
    ),
  },
);
