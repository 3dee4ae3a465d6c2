import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SEGMENTED } from "../package/characters.mjs";
import { HEART, inPage, MOVING, PAGE, SEVEN, visitor } from "./kit.mjs";

const OTHER_HEART = HEART.map(([x, y]) => [0.1 + 0.7 * x + 0.05 * y, 0.2 + 0.8 * y * y ** 0.2]);

const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const middleOf = (cell) => [((cell % 8) + 0.5) / 8, ((cell >> 3) + 0.5) / 8];

inPage(
  "a phone's first screen has the pad and the map, and the page does not scroll under a finger",
  async ({ page, touch, map, holds }) => {
    await holds("Summary", "rows");
    await touch(SEVEN);
    await holds("Reading", "7");
    const { y, height } = await map.boundingBox();
    assert.equal(await page.evaluate(() => scrollY), 0);
    assert.ok(y + height <= PHONE.viewport.height, `${y} + ${height}`);
  },
  { ...PHONE, ...MOVING },
);

for (const [way, device] of [
  ["draw", {}],
  ["touch", PHONE],
]) {
  inPage(
    `cells are clicked, dragged and corrected (${way})`,
    async ({ page, press, holds, unfold, type, [way]: stroke }) => {
      const click = async (...cells) => {
        for (const cell of cells) await stroke([middleOf(cell)]);
      };
      await press("Cells");
      // Only the corners: the cells between them must not be skipped.
      await stroke([4, 1, 49, 52, 28, 25].map(middleOf));
      await holds("Reading", "6");
      assert.equal((await page.locator(".pad .pad-cells").getAttribute("d")).match(/M/g).length, SEGMENTED[6].length);
      await page.reload();
      await click(12, 20);
      await holds("Reading", "8");
      await unfold("Teach it");
      await type("This drawing is", "B");
      await holds("Reading", "B");
      await click(26, 27);
      await holds("Reading", "0");
      await click(26, 27, 33, 41);
      await holds("Reading", "9");
    },
    { ...device, ...MOVING },
  );

  inPage(
    `a symbol is taught in ink, and its name stays on one line (${way})`,
    async ({ press, named, holds, sees, unfold, type, [way]: stroke }) => {
      await stroke(HEART);
      await unfold("Teach it");
      await type("This drawing is", "heart");
      await press("Clear");
      await stroke(OTHER_HEART);
      await holds("Reading", "heart");
      await sees(/It is like your example of “heart”/);
      const { width, height } = await named("Reading").boundingBox();
      assert.ok(width > height, `${width} × ${height}`);
    },
    device,
  );
}

inPage("cells shade under the ink, and both networks' votes are shown", async ({ page, draw, unfold, sees }) => {
  await draw([1, 57].map(middleOf));
  assert.equal(await page.locator(".pad-shading > path").count(), 8);
  await unfold("How it reads");
  for (const text of ["By the grid", "By the pen", "The grid and the pen's directions agree."]) await sees(text);
});

inPage("what another tab teaches is listed and saved here", async ({ page, unfold, sees, save }) => {
  await unfold("Teach it");
  const other = visitor(await page.context().newPage());
  await other.page.goto(PAGE);
  await other.draw(HEART);
  await other.unfold("Teach it");
  await other.type("This drawing is", "♥");
  await sees("1 character");
  assert.equal(JSON.parse(await save("Save characters")).examples[0].name, "♥");
});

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
