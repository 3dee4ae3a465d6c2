import assert from "node:assert/strict";
import { inPage, linkTo, MOVING } from "./kit.mjs";

/** The page on a sample, with motion on. */
function on(name, options, more = {}, device = {}) {
  const state = { source: { kind: "sample", name }, options, ...more };
  return { ...MOVING, ...device, url: linkTo(state) };
}

/** Moves the mouse over the map in lines until the card under it `matches`. */
async function findInMap({ page, map }, matches, [left, right], [top, bottom]) {
  const box = await map.boundingBox();
  for (let y = top; y < bottom; y += 0.025) {
    for (let x = left; x < right; x += 0.02) {
      await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 10))));
      if (await page.locator(".row-card:not(.stale)").filter({ hasText: matches }).count()) return [x, y];
    }
  }
  assert.fail(`${matches} is nowhere`);
}

inPage(
  "named rows are assigned one by one, with the line lit and the sums in MathML",
  async (user) => {
    const { page, press, sees, drag, map, button } = user;
    for (const _ of "ABCD") await press(/Assign a row/);
    await sees("D is nearest to centre 2");
    assert.equal(
      await page.locator(".pseudocode [aria-current]").textContent(),
      "Assign each row to its nearest centre",
    );
    assert.equal(await page.locator(".step-panel math msqrt").first().textContent(), "12+12");
    await page.reload();
    await press("Step back");
    await sees("C is nearest to centre 1");
    const at = await findInMap(user, /^H.*d\(H,μ3\)/, [0.4, 0.55], [0.12, 0.25]);
    await press("Centres");
    await drag(map, [at, [0.7, 0.3]]);
    await sees("You moved a centre.");
    await button("Play").waitFor();
    await page.waitForTimeout(900);
    await sees("You moved a centre.");
  },
  on("ten", { method: "kmeans", init: [0, 1, 7] }, { step: 0 }),
);

inPage(
  "the last centre cannot be dragged away",
  async (user) => {
    await user.press("Centres");
    const at = await findInMap(user, /SSE/, [0.46, 0.56], [0.45, 0.6]);
    await user.drag(user.map, [at, [0.5, 1.1]]);
    await user.sees(/The last centre stays/);
    await user.sees(/No row changed cluster/);
  },
  on("ten", { method: "kmeans", k: 1 }),
);

inPage(
  "the picture follows a slider's drag, which is one step of Undo",
  async ({ page, holds, press }) => {
    const box = await page.getByRole("slider", { name: /^Clusters/ }).boundingBox();
    const moveTo = (k) =>
      page.mouse.move(box.x + 8 + ((box.width - 16) * (k - 1)) / 11, box.y + box.height / 2, { steps: 4 });
    await moveTo(3);
    await page.mouse.down();
    for (const k of [6, 9]) {
      await moveTo(k);
      await holds("Summary", `${k} clusters`);
    }
    await page.mouse.up();
    await press("Undo");
    await holds("Summary", "3 clusters");
  },
  on("blobs", { method: "kmeans", k: 3 }),
);

inPage(
  "on a phone the header is one row, and ε's slider shares the first screen with the map",
  async ({ page, holds, press, sees }) => {
    const slider = page.getByRole("slider", { name: /^ε/ });
    await holds("Summary", "2 clusters");
    const [{ height }, { y }] = [await page.locator(".masthead").boundingBox(), await slider.boundingBox()];
    assert.ok(height < 50 && y < 770, `${height} ${y}`);
    await slider.press("End");
    await holds("Summary", "1 cluster");
    await press("Menu");
    await press("Share");
    await sees("What students see");
  },
  on("moons", { method: "dbscan" }, {}, { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true }),
);

inPage(
  "a gas is stepped signal by signal in mid-run, and follows a cluster that is dragged",
  async ({ press, sees, drag, map, holds }) => {
    for (const _ of [1, 2, 3]) await press("One signal");
    await sees(/Signal 1,703 is row/);
    await press(/Finish the step/);
    await sees(/after 1,800 signals/);
    await press("Move");
    await drag(map, [
      [0.53, 0.42],
      [0.55, 0.1],
    ]);
    await sees(/^You moved \d+ rows/);
    await press("Skip to the end");
    await holds("Summary", "5 clusters");
  },
  on("blobs", { method: "growing-gas", maxNodes: 40 }, { step: 20 }),
);

inPage(
  "the Net tab shows the digits' pixels, a path between two nodes, and a Kohonen map's planes",
  async ({ page, press, sees, holds, choose, drag, map, save }) => {
    await press("Net");
    await press("Let it learn the 64 pixels instead");
    await press("Skip to the end");
    await holds("Summary", /Not scaled\.$/);
    await sees(/Which classes border which/);
    await sees(/Along the thick path/);
    await choose("Method", "som");
    await press("Skip to the end");
    await sees(/Component planes/);
    await drag(map, [[0.4, 0.5]]);
    await drag(map, [[0.6, 0.5]]);
    await page.locator(".net-panel .tiles > .strong").nth(2).waitFor();
    await press("Export");
    assert.match(String(await save("net.svg")), /^<svg/);
  },
  MOVING,
);

inPage(
  "Present fills the screen with the figure, and a clicker goes through a run and a lesson",
  async ({ page, press, sees, map, named }) => {
    const click = (key) => page.keyboard.press(`Page${key}`);
    await sees("step 1 of");
    const { width, height } = await map.boundingBox();
    assert.ok(width * height > 0.7 * 1920 * 1080);
    await click("Down");
    await sees(/Each centre moved/);
    await press("Controls");
    await named("Method").waitFor();
    await press("Lessons");
    await press(/^How k-means works/);
    await press("Hide controls");
    await sees(/placed on rows A, B and H/);
    for (const [key, text] of [
      ["Down", /Which centre gets E/],
      ["Down", /^The answer is: The one on B/],
      ["Down", /D is nearest to centre 2, and/],
      ["Down", /E is nearest/],
      ["Up", /D is nearest to centre 2, and/],
      ["Up", /Which centre gets E/],
    ]) {
      await page.locator("main[aria-busy=false]").waitFor();
      await click(key);
      await sees(text);
    }
    // Presses that come within one frame all count.
    await page.evaluate(async () => {
      for (const key of ["PageUp", "PageDown", "PageUp"]) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        await new Promise((next) => setTimeout(next));
        self.titles = [...(self.titles ?? []), document.querySelector(".lesson h2").textContent.split(" ")[0]];
      }
    });
    assert.deepEqual(await page.evaluate(() => self.titles), ["Three", "Assign", "Three"]);
    await page.keyboard.press("Escape");
    await named("Method").waitFor();
  },
  on("blobs", { method: "kmeans", k: 3 }, { step: 1, present: true }, { viewport: { width: 1920, height: 1080 } }),
);

inPage("the list of clusters has the map's colours", async ({ page, press, choose, holds }) => {
  const colours = (where) =>
    page.locator(`${where} polygon`).evaluateAll((all) => all.map((one) => one.getAttribute("fill")));
  await choose("Method", "kmeans");
  await press("Iris");
  await holds("Summary", "150 rows");
  await choose("Colour", "class");
  const names = await page.locator(".cluster-mix").allTextContents();
  const legend = await colours(".legend");
  const commonest = names.map((mix) => legend[["setosa", "versicolor", "virginica"].indexOf(mix.match(/“(\w+)/)[1])]);
  assert.deepEqual(await colours(".cluster-list"), commonest);
  await press("Picture");
  await holds("Summary", "8 clusters");
  assert.ok((await colours(".cluster-list")).every((colour) => colour.startsWith("rgb(")));
});
