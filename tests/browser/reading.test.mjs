import assert from "node:assert/strict";
import { HEART, inPage, MOVING, SEVEN, visitor } from "./kit.mjs";

inPage("every reader reads the drawing, and shows why", async ({ page, press, draw, sees }) => {
  await press("Read");
  await draw(SEVEN);
  for (const [reader, reason] of [
    ["Named clusters", /nearest prototypes/],
    ["Nearest neighbours", /3 of the 3 votes/],
    ["Support vector machine", /won 9 of its 9 duels/],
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

inPage(
  "the readers read each character of 17, and a cell tells how much it matters",
  async ({ page, press, draw, named, sees }) => {
    await press("Read");
    await page.getByRole("img", { name: /^The reader's map/ }).waitFor();
    const { y, height } = await page.getByText("Open a table").boundingBox();
    assert.ok(y + height < 768);
    await draw([
      [0.2, 0.2],
      [0.2, 0.85],
    ]);
    await draw(SEVEN.map(([x, y]) => [0.35 + 0.7 * x, y]));
    await sees(/They read your 2 characters one by one/);
    await page.getByRole("button", { name: /^Nearest neighbours 17/ }).waitFor();
    await named("How much each cell matters").locator("span").nth(11).hover();
    await sees(/^Row 2, column 4\. (Wiping|Inking) it /);
  },
  MOVING,
);

inPage(
  "an alphabet of one's own is mapped, clustered and learnt",
  async ({ page, press, draw, type, named, holds, sees }) => {
    const SYMBOLS = {
      "♥": HEART,
      7: SEVEN,
      "∧": [
        [0.2, 0.8],
        [0.5, 0.2],
        [0.8, 0.8],
      ],
    };
    const varied = (points, turn) =>
      points.map(([x, y], index) => [x + 0.012 * turn * (index % 3), y - 0.015 * turn * (index % 2)]);
    await press("Your alphabet");
    await sees("Make your own alphabet");
    for (const [name, points] of Object.entries(SYMBOLS)) {
      await draw(points);
      await type("This drawing is", name);
      for (const turn of [1, 2]) {
        await draw(varied(points, turn));
        await press(`Teach the drawing as ${name}`);
      }
    }
    await holds("Summary", "9 rows, 64 columns, 3 clusters");
    await press("Forget example 1 of ∧");
    await holds("Summary", "8 rows");
    await press("Forget ♥");
    await holds("Summary", "5 rows, 64 columns, 2 clusters");
    await press("Bring it back");
    await page.reload();
    await press("Undo");
    await holds("Summary", "9 rows, 64 columns, 3 clusters");
    await press("Share");
    const without = await named("Link").inputValue();
    await page.getByLabel(/^Include my 9 taught examples/).check();
    await page.waitForFunction((old) => document.querySelector("textarea")?.value.length > old.length, without);
    const link = await named("Link").inputValue();
    await page.keyboard.press("Escape");
    await draw(SEVEN.toReversed());
    await type("This drawing is", "mine");
    const student = visitor(await page.context().newPage());
    await student.page.goto(link);
    await student.holds("Summary", "9 rows, 64 columns, 3 clusters");
    await student.press("Forget 7");
    await student.page.reload();
    await student.holds("Summary", "6 rows");
    await student.page.close();
    await press("Undo");
    await page.reload();
    await holds("Summary", "9 rows, 64 columns, 3 clusters");
    await press("Read");
    await draw(varied(HEART, 1.5));
    await page.locator(".cards b", { hasText: "♥" }).nth(6).waitFor();
    await press("How many examples?");
    await page.getByRole("img", { name: /against examples of each class.*Sequential test/ }).waitFor();
    await press("Digits");
    await sees(/These readers learn only from the open data/);
  },
  MOVING,
);

inPage(
  "long class names stay whole within the view, and regions have a legend",
  async ({ page, press, open, holds }) => {
    const name = (row) => `${"Customers who came back within the year, ".repeat(3)}group ${"AB"[row % 2]}`;
    const rows = Array.from(
      { length: 40 },
      (_, row) => `${(row % 2) * 9 + (row % 7) / 7},${(row * 5) % 11},"${name(row)}"`,
    );
    await open("long.csv", ["x,y,class", ...rows].join("\n"));
    await holds("Summary", "40 rows");
    await press("Read");
    await page.getByRole("list", { name: "Classes" }).getByText(name(1)).waitFor();
    await page
      .locator(".cards b", { hasText: /group [AB]$/ })
      .nth(6)
      .waitFor();
    const cut = (element) => element.scrollWidth > element.clientWidth;
    for (const part of await page.locator("html, .readers, .cards b").all())
      assert.equal(await part.evaluate(cut), false);
  },
);
