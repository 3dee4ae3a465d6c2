import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inPage, SEVEN } from "./kit.mjs";

const HEART = [
  [0.5, 0.35],
  [0.35, 0.2],
  [0.2, 0.35],
  [0.5, 0.85],
  [0.8, 0.35],
  [0.65, 0.2],
  [0.5, 0.35],
];
const OTHER_HEART = HEART.map(([x, y]) => [0.1 + 0.7 * x + 0.05 * y, 0.2 + 0.8 * y * y ** 0.2]);

inPage(
  "a finger draws, and the page does not scroll under it",
  async ({ page, named, holds }) => {
    await holds("Summary", "rows");
    await named("Drawing pad").scrollIntoViewIfNeeded();
    const [box, before] = [await named("Drawing pad").boundingBox(), await page.evaluate(() => scrollY)];
    const input = await page.context().newCDPSession(page);
    for (const [index, [x, y]] of SEVEN.entries()) {
      const touchPoints = [{ x: box.x + x * box.width, y: box.y + y * box.height }];
      await input.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await holds("Reading", "7");
    assert.equal(await page.evaluate(() => scrollY), before);
  },
  { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true },
);

inPage("the keyboard sets cells", async ({ named, holds }) => {
  const keys = [
    "ArrowRight",
    "Space",
    ...Array(4).fill("Shift+ArrowRight"),
    "Shift+ArrowDown",
    "Shift+ArrowDown",
    "ArrowLeft",
    "Shift+ArrowDown",
    "Shift+ArrowDown",
    "ArrowLeft",
    "Shift+ArrowDown",
    "Shift+ArrowDown",
  ];
  for (const key of keys) await named("Drawing pad").press(key);
  await holds("Reading", "7");
});

inPage("ink can be erased, and that undone", async ({ draw, press, holds }) => {
  await draw(SEVEN);
  await press("Erase");
  await draw([
    [0.2, 0.2],
    [0.7, 0.2],
  ]);
  await holds("Reading", "1");
  await press("Undo");
  await holds("Reading", "7");
});

inPage(
  "a taught symbol is read at once, after a reload, and from its file",
  async ({ page, draw, press, holds, unfold, type, open }) => {
    await draw(HEART);
    await unfold("Teach it");
    await type("This drawing is", "♥");
    await holds("Reading", "♥");
    await page.reload();
    await press("Clear");
    await draw(OTHER_HEART);
    await holds("Reading", "♥");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Save characters")]);
    await press("Forget ♥");
    await holds("Reading", /^[^♥]$/);
    await open("characters.json", readFileSync(await download.path()), "Open characters");
    await holds("Reading", "♥");
    await press("Clear");
    await draw(SEVEN);
    await holds("Reading", "7");
  },
);

inPage("characters saved in version 1 open, and later versions are refused", async ({ unfold, open, sees }) => {
  await unfold("Teach it");
  await open("later.json", '{"format":"clusterpad-characters","version":99,"examples":[]}', "Open characters");
  await sees(/from a later version/);
  await open("characters.json", readFileSync("tests/fixtures/characters-1.json"), "Open characters");
  await sees("2 characters");
});

inPage("every reader reads the drawing, and shows why", async ({ page, press, draw, sees }) => {
  await press("Read");
  await draw(SEVEN);
  for (const [reader, reason] of [
    ["Named clusters", /nearest prototypes/],
    ["Nearest neighbours", /3 of the 3 votes/],
    ["Support vector machine", /Votes, from/],
    ["Neural network", /most active of 128 units/],
    ["Kohonen map", /winner framed/],
    ["Compression", /^NCD = /],
    ["Sequential test", /Pixels uncovered/],
  ]) {
    await press(new RegExp(`^${reader}`));
    await page.getByRole("heading", { name: `${reader}: why “7”` }).waitFor();
    await sees(reason);
  }
  await press(/Fu's set-up/);
  await sees(/Trained on 180 rows/);
  await press("Error against measurements");
  await page.getByRole("img", { name: /Constant bounds.*Shrinking bounds/ }).waitFor();
});

inPage(
  "on a table: regions, the scan, misread rows and hand-picked anchors",
  async ({ page, press, sees, unfold, drag, map }) => {
    await press("Iris");
    await press("Read");
    await press(/^Support vector/);
    await unfold("Features");
    await press("The first two");
    await sees(/Rings are support vectors/);
    await drag(map, [[0.2, 0.2]]);
    await page.getByRole("heading", { name: /why “setosa”/ }).waitFor();
    await press("Scan C and g");
    await sees(/^Best: C = /);
    await page
      .getByRole("row", { name: /^virginica/ })
      .getByRole("button")
      .first()
      .click();
    await sees(/of “virginica” read as “versicolor”/);
    await press(/^Compression/);
    await unfold("Settings");
    await unfold("Pick anchors by hand");
    await page.locator(".choices > button").first().click();
    await sees(/of the 3 anchors/);
  },
);

inPage("texts are told apart by compression", async ({ press, named, sees }) => {
  await press("Iris");
  await press("Read");
  await press(/^Compression/);
  await press("Try it on texts");
  await sees("“Mystery” reads as “Swedish”.");
  await named("A text to read").fill("Die Katze sitzt auf der Mauer und wartet darauf, dass die Sonne wieder scheint.");
  await press("Add the text");
  await sees(/reads as “German”/);
});
